using System;

namespace PackageTests
{
    // Usage: Tests FIXTURE_OUTPUT
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            HeaderTests.Run();
            using (var queries = new Queries(new Fixture(arguments[0])))
            {
                QueryTests.Run(queries);
            }
            GameTests.Run();
            SolidTests.Run();
            SafetyTests.Run();
            Console.WriteLine($"{Check.Count} checks passed");
        }
    }
}
