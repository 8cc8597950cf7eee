using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Segcast.Raw;
using Segcast.Safe;

namespace PackageTests
{
    // The raw layer finds every call, and the safe layer has a name for every back end and status.
    internal static class HeaderTests
    {
        public static unsafe void Run()
        {
            Marshal.PrelinkAll(typeof(Native));
            Check.Equal(Library.Version, new Version(Native.SEGCAST_VERSION_MAJOR,
                Native.SEGCAST_VERSION_MINOR, Native.SEGCAST_VERSION_PATCH));

            string unknown = Library.Message((Status)int.MinValue);
            IEnumerable<int> numbers = Enumerable.Range(-64, 128);
            Same<Status>(numbers.Where(each => Library.Message((Status)each) != unknown));
            Same<Backend>(numbers.Where(each => Native.segcast_backend_name((uint)each) != null));
        }

        private static void Same<T>(IEnumerable<int> known) where T : Enum
        {
            IEnumerable<int> named = Enum.GetValues(typeof(T)).Cast<T>()
                .Select(each => Convert.ToInt32(each, null)).OrderBy(each => each);
            Check.Equal(string.Join(" ", named), string.Join(" ", known));
        }
    }
}
