#nullable enable
using System;

namespace Segcast.Safe
{
    /// <summary>The library refused a call, and changed nothing.</summary>
    public sealed class SegcastException : Exception
    {
        internal SegcastException(Status status, string message,
            int badIndex = -1) : base(message) =>
            (Status, BadIndex) = (status, badIndex);

        /// <summary>The cause.</summary>
        public Status Status { get; }

        /// <summary>The element at fault, or -1.</summary>
        public int BadIndex { get; }

        internal static Status Check(int status, int badIndex = -1) =>
            status >= 0 ? (Status)status : throw Refusal((Status)status, badIndex);

        private static SegcastException Refusal(Status status, int badIndex) =>
            new(status, Library.Message(status) + (badIndex < 0 ? "" : $" (element {badIndex})"),
                badIndex);
    }
}
