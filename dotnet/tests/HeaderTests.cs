using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Segcast.Raw;
using Segcast.Safe;

namespace PackageTests
{
    // Holds the raw layer to segcast.h. Names and signatures are compared here; layouts and values
    // go into a C file that compiles only if they agree.
    internal static class HeaderTests
    {
        // Macros that are not values.
        private static readonly string[] LeftOut =
        {
            "SEGCAST_SEGCAST_H",
            "SEGCAST_API",
            "SEGCAST_WORDS_LEFT",
        };

        private static readonly Dictionary<Type, string> CNames = new()
        {
            [typeof(void)] = "void",
            [typeof(float)] = "float",
            [typeof(byte)] = "uint8_t",
            [typeof(sbyte)] = "int8_t",
            [typeof(int)] = "int32_t",
            [typeof(uint)] = "uint32_t",
            [typeof(ulong)] = "uint64_t",
            [typeof(nuint)] = "size_t",
        };

        public static void Run(string headerPath, string layoutsPath)
        {
            string header = Regex.Replace(File.ReadAllText(headerPath), @"(?s)/\*.*?\*/", "");
            Marshal.PrelinkAll(typeof(Native));
            SameNames(Find(header, @"(?m)^SEGCAST_API ([^;]*);").Select(Signature),
                typeof(Native).GetMethods().Where(method => method.IsStatic).Select(Signature));

            FieldInfo[] constants = typeof(Native).GetFields();
            SameNames(Find(header, @"(?:#define |(?=\w+ = ))(SEGCAST_\w+)").Except(LeftOut),
                constants.Select(constant => constant.Name));

            var structs = typeof(Native).Assembly.GetExportedTypes()
                .Where(type => type.Name.StartsWith("segcast_", StringComparison.Ordinal)).ToList();
            SameNames(Find(header, @"typedef struct (\w+)"), structs.Select(type => type.Name));
            Check.Equal(Library.Version, new Version(Native.SEGCAST_VERSION_MAJOR,
                Native.SEGCAST_VERSION_MINOR, Native.SEGCAST_VERSION_PATCH));

            using TextWriter c = File.CreateText(layoutsPath);
            c.WriteLine("#include <segcast/segcast.h>");
            foreach (FieldInfo constant in constants)
            {
                long value = Convert.ToInt64(constant.GetValue(null), null);
                Assert(c, $"(long long){constant.Name} == {value}");
            }
            foreach (Type type in structs.Where(type => type != typeof(segcast_scene)))
            {
                Assert(c, $"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
                AssertMembers(c, type.Name, type, "", 0);
            }
        }

        private static IEnumerable<string> Find(string text, string pattern) =>
            Regex.Matches(text, pattern).Select(match => match.Groups[1].Value);

        private static void SameNames(IEnumerable<string> header, IEnumerable<string> bound)
        {
            string missing = string.Join(", ", header.Except(bound));
            string unknown = string.Join(", ", bound.Except(header));
            Check.That(missing == "", $"these are bound or listed as left out: {missing}");
            Check.That(unknown == "", $"the header has these: {unknown}");
        }

        // A prototype without qualifiers, aliases, parameters' names or spaces.
        private static string Signature(string prototype)
        {
            string text = Regex.Replace(prototype, @"\b(const|struct)\b|\w+(?=[,)])", "");
            text = Regex.Replace(text, @"\bsegcast_status\b", "int32_t");
            text = Regex.Replace(text, @"\bsegcast_backend\b", "uint32_t");
            return Regex.Replace(Regex.Replace(text, @"\bchar\b", "uint8_t"), @"\s", "");
        }

        private static string Signature(MethodInfo method) =>
            $"{CName(method.ReturnType)}{method.Name}(" +
            string.Join(",",
                method.GetParameters().Select(each => CName(each.ParameterType))) + ")";

        private static string CName(Type type) => type.IsPointer
            ? CName(type.GetElementType()!) + "*"
            : CNames.GetValueOrDefault(type, type.Name);

        private static void Assert(TextWriter c, string condition) =>
            c.WriteLine($"_Static_assert({condition}, \"the .NET package differs\");");

        private static void AssertMembers(TextWriter c, string parent, Type type, string path,
            long start)
        {
            foreach (FieldInfo field in type.GetFields())
            {
                Type kind = field.FieldType;
                string member = path + field.Name, value = $"(({parent} *)0)->{member}";
                long offset = start + Marshal.OffsetOf(type, field.Name).ToInt64();
                int size = kind.IsPointer ? IntPtr.Size : Marshal.SizeOf(kind);
                Assert(c, $"offsetof({parent}, {member}) == {offset} && sizeof({value}) == {size}");
                if (kind.IsPointer || CNames.ContainsKey(kind))
                {
                    string constant = kind.IsPointer ? $"const {CName(kind)}: 1, " : "";
                    Assert(c, $"_Generic({value}, {CName(kind)}: 1, {constant}default: 0)");
                }
                else if (kind.Name.EndsWith("_members", StringComparison.Ordinal))
                {
                    AssertMembers(c, parent, kind, member + ".", offset);
                }
            }
        }
    }
}
