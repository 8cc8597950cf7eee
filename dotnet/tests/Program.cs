using System;

namespace PackageTests
{
    // Usage: Tests HEADER REFERENCE_ANSWERS LAYOUTS_TO_WRITE
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            HeaderTests.Run(arguments[0], arguments[2]);
            using (var queries = new Queries(arguments[1]))
            {
                QueryTests.Run(queries);
            }
            GameTests.Run();
            SafetyTests.Run();
            CoexistenceTests.Run();
            Console.WriteLine($"{Check.Count} checks passed");
        }
    }
}
