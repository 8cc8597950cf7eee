using System;
using System.Runtime.InteropServices;

namespace Segcast
{
    public static class StatusExtensions
    {
        /// <summary>One sentence that names the cause.</summary>
        public static string Message(this Status status) =>
            Marshal.PtrToStringAnsi(NativeMethods.StatusMessage(status));

        /// <summary>Throws if the call was refused.</summary>
        public static void Check(this Status status)
        {
            if (status < Status.Ok)
            {
                throw new InvalidOperationException(status.Message());
            }
        }
    }
}
