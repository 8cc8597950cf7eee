// Prints a C file that compiles only if the binding's structs and constants match segcast.h.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Segcast.Check
{
    internal static class Layouts
    {
        private static string SnakeCase(string name) =>
            Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        private static void Assert(string condition) =>
            Console.WriteLine($"_Static_assert({condition}, \"the C# binding differs\");");

        private static int SizeOf(Type type) => type.IsPointer
            ? IntPtr.Size
            : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        private static void AssertMembers(string parent, Type type, string path, long start)
        {
            foreach (FieldInfo field in type.GetFields())
            {
                string member = path + SnakeCase(field.Name);
                string value = $"(({parent} *)0)->{member}";
                long offset = start + Marshal.OffsetOf(type, field.Name).ToInt64();
                int size = SizeOf(field.FieldType);
                if (field.Name == "Reserved" && path.Length == 0)
                {
                    // Newer members take the front of this room, and the binding leaves them zero.
                    Assert($"offsetof({parent}, {member}) >= {offset}");
                    Assert($"offsetof({parent}, {member}) + sizeof({value}) == {offset + size}");
                    continue;
                }
                Assert($"offsetof({parent}, {member}) == {offset}");
                string relation = field.Name == "Stride" ? ">=" : "=="; // as do their strides
                Assert($"sizeof({value}) {relation} {size}");
                if (field.FieldType.IsPointer)
                {
                    Assert($"sizeof(*{value}) == {SizeOf(field.FieldType.GetElementType())}");
                }
                if (field.Name == "Stride")
                {
                    AssertMembers(parent, field.FieldType, member + ".", offset);
                }
            }
        }

        private static void AssertConstants(Type type, string prefix)
        {
            foreach (FieldInfo field in type.GetFields().Where(field => field.IsLiteral))
            {
                long value = Convert.ToInt64(field.GetValue(null), CultureInfo.InvariantCulture);
                Assert($"{prefix}{SnakeCase(field.Name).ToUpperInvariant()} == {value}");
            }
        }

        private static bool MirrorsStruct(Type type) =>
            type.IsValueType && !type.IsEnum && !type.IsNested &&
            type != typeof(Reserved6) && type != typeof(Reserved8);

        private static void Main()
        {
            Marshal.PrelinkAll(typeof(NativeMethods)); // throws if the library lacks a function
            Console.WriteLine("#include <segcast/segcast.h>");
            foreach (Type type in typeof(Scene).Assembly.GetExportedTypes().Where(MirrorsStruct))
            {
                string name = "segcast_" + SnakeCase(type.Name);
                Assert($"sizeof({name}) == {SizeOf(type)}");
                AssertMembers(name, type, string.Empty, 0);
            }
            AssertConstants(typeof(Special), "SEGCAST_");
            AssertConstants(typeof(Status), "SEGCAST_");
            AssertConstants(typeof(Backend), "SEGCAST_BACKEND_");
            AssertConstants(typeof(BulletStates), "SEGCAST_BULLET_");
        }
    }
}
