use super::{all_pass, class_of, unjudged};
use crate::support::*;

const TOP_LEVEL: &str = "var p = Console.ReadLine()!.Split();\nConsole.WriteLine(p.Select(int.Parse).Sum());";
const UTF8: &str = "using System; class P { static void Main() {
    Console.OutputEncoding = System.Text.Encoding.UTF8; Console.WriteLine(3.ToString(\"C\") == \"$3.00\" ? 3 : 0); } }";

fn project(properties: &str) -> String {
    format!(
        "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings>{properties}</PropertyGroup></Project>"
    )
}

#[test]
fn the_sdk_builds_projects_and_modern_programs() {
    if !has(&["dotnet"]) {
        return;
    }
    let folder = class_of(&[
        ("top_level/Program.cs", TOP_LEVEL),
        ("utf8.cs", UTF8),
        (
            "timer.cs",
            "using System.Timers; class P { static void Main() { new Timer(); System.Console.WriteLine(3); } }",
        ),
        ("solution/App/App.csproj", &project("<TargetFramework>net8.0</TargetFramework>")),
        ("solution/App/Program.cs", "Console.WriteLine(Calc.Numbers.Three);"),
        ("solution/App/obj/Debug/App.GlobalUsings.g.cs", "global using global::Absent;"),
        ("solution/Calc/Calc.csproj", &project("")),
        ("solution/Calc/Numbers.cs", "namespace Calc;\npublic static class Numbers { public const int Three = 3; }"),
        ("solution/Calc.Tests/UnitTest1.cs", "public class UnitTest1 { [Fact] public void Adds() {} }"),
    ]);
    all_pass(&folder);
    folder
        .write("class/newer/a.csproj", project("<TargetFramework>net99.0</TargetFramework>"))
        .write("class/newer/a.cs", "?");
    folder.write(
        "class/hog.cs",
        "var all = new List<byte[]>(); while (true) all.Add(Enumerable.Repeat((byte) 1, 1 << 20).ToArray());",
    );
    unjudged(&folder, &[("newer", "asks for csharp 99.0")]).expect("hog", "MLE");
}

#[test]
fn mono_prints_no_byte_order_mark_and_gives_no_zero_for_newer_csharp() {
    if !has(&["mcs", "mono"]) {
        return;
    }
    let folder = class_of(&[
        ("top_level/Program.cs", TOP_LEVEL),
        ("utf8.cs", UTF8),
        ("record.cs", "using System; record P(int X); class M { static void Main() { Console.WriteLine(3); } }"),
        ("wrong.cs", "using System; class P { static void Main() { Console.WriteLine(3) } }"),
    ]);
    folder.write("config.toml", "[language.csharp]\ntool = 'mcs'");
    let results = unjudged(&folder, &[("top_level", "install the .NET SDK"), ("record", "install the .NET SDK")]);
    results.expect("utf8", "AC").expect("wrong", "CE");
}

#[test]
fn the_sdk_takes_programs_for_the_dot_net_framework() {
    if !has(&["dotnet"]) {
        return;
    }
    let program = |usings: &str, last: &str| {
        format!("using System; {usings} class P {{ static void Main() {{ Console.WriteLine(3); {last} }} }}")
    };
    let listing =
        "<Project ToolsVersion=\"15.0\"><Compile Include=\"Program.cs\" /><Compile Include=\"A\\H.cs\" /></Project>";
    let folder = class_of(&[
        ("key.cs", &program("", "Console.ReadKey();")),
        ("using.cs", &program("using System.Runtime.Remoting.Messaging;", "")),
        ("listed/App.csproj", listing),
        ("listed/Program.cs", &program("", "new H();")),
        ("listed/A/H.cs", "class H {}"),
        ("listed/Old.cs", "class H { broken"),
    ]);
    all_pass(&folder);
    folder.write("class/forms/App.csproj", listing);
    folder.write("class/forms/Program.cs", program("", "System.Windows.Forms.Application.Exit();"));
    unjudged(&folder, &[("forms", ".NET Framework")]);
}
