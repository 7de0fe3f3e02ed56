package snippet

import (
	"fmt"
	"slices"
	"strings"
)

// A Language says how to find, compile, run and screen code in one programming language.
type Language struct {
	Name    string
	aliases []string
	Install string // what the owner has to install, for error messages

	// programs are looked for on PATH, in this order.
	programs []string
	// locate are the arguments for [runner.Locate], which make a version manager's shim print the real program.
	locate []string

	file         string
	compile, run []string
	env          []string
	cache        string // the environment variable that sets the compiler's cache folder

	// network and spawn are regular expressions for code that uses the network or starts a process.
	network, spawn string

	// The rest is set only for a language whose files can be run as a [Script].
	extensions []string
	loads      string // a regular expression for the statements that import or source another file
}

// Placeholders for the first word of a compile or run command.
const (
	tool  = "the toolchain's program"
	built = "main.exe" // Windows needs the extension, and other systems ignore it
)

const (
	cNetwork = `#\s*include\s*[<"](sys/socket|netdb|netinet/\w+|arpa/inet|curl/curl)\.h`
	cSpawn   = `(?:^|[^\w.>])(system|popen|v?fork|exec[lv]p?e?|posix_spawnp?)\(`
)

// Languages lists every language that a snippet can be in.
var Languages = []*Language{
	{
		Name: "c", Install: "a C compiler, such as gcc or clang", programs: []string{"cc", "gcc", "clang"},
		file: "main.c", compile: []string{tool, "-O1", "-pthread", "-o", built, "main.c", "-lm"}, run: []string{built},
		network: cNetwork, spawn: cSpawn,
	},
	{
		Name: "cpp", aliases: []string{"c++", "cxx"}, Install: "a C++ compiler, such as g++ or clang++",
		programs: []string{"c++", "g++", "clang++"},
		file:     "main.cpp", compile: []string{tool, "-std=c++20", "-O1", "-pthread", "-o", built, "main.cpp"},
		run:     []string{built},
		network: cNetwork, spawn: cSpawn,
	},
	{
		Name: "rust", aliases: []string{"rs"}, Install: "Rust, with rustup or as the package rustc",
		programs: []string{"rustc"},
		locate:   []string{"--print", "sysroot"},
		file:     "main.rs",
		compile:  []string{tool, "--edition=2021", "-Copt-level=1", "-Coverflow-checks", "-o", built, "main.rs"},
		run:      []string{built},
		network:  `\b(TcpStream|TcpListener|UdpSocket|UnixStream)\b`, spawn: `\b(process::Command|Command::new)\b`,
	},
	{
		Name: "erlang", aliases: []string{"erl", "escript"}, Install: "Erlang, such as the package erlang-base",
		programs: []string{"erl"},
		locate: []string{
			"-noshell", "-eval", `R = code:root_dir(), io:format("~ts/bin/erl~n~ts~n", [R, R]), halt().`,
		},
		file: "main.erl", run: []string{tool, "+S", "2", "+SDio", "2", "+B", "-noshell", "-eval", erlangMain},
		env:     []string{"ERL_CRASH_DUMP_SECONDS=0"},
		network: `\b(gen_tcp|gen_udp|httpc|socket|ssl):`, spawn: `\b(os:cmd|open_port)\(`,
	},
	{
		Name: "go", aliases: []string{"golang"}, Install: "Go", programs: []string{"go"},
		locate: []string{"env", "GOROOT"},
		file:   "main.go", compile: []string{tool, "build", "-o", built, "main.go"}, run: []string{built},
		env: []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off"}, cache: "GOCACHE",
		network: `\b(net\.(Dial|Listen)|http\.(Get|Post|Head|ListenAndServe))\w*\(`,
		spawn:   `"os/exec"|\b(os\.StartProcess|syscall\.(Fork)?Exec)\(`,
	},
	{
		Name: "python", aliases: []string{"py", "python3"}, Install: "Python 3",
		programs: []string{"python3", "python"},
		locate:   []string{"-I", "-S", "-c", `import sys; print(sys.executable); print(sys.base_prefix + "/lib")`},
		file:     "main.py", run: []string{tool, "-u", "-B", "main.py"},
		network: `(?m)^\s*(import|from)\s+(socket|requests|httpx|urllib\.request|http\.client|ftplib|smtplib)\b`,
		spawn:   `(?m)^\s*(import|from)\s+subprocess\b|\bos\.(system|popen|fork|exec\w+|spawn\w+)\(`,

		extensions: []string{".py"},
		loads:      `(?m)(^|[;:])[ \t]*(from[ \t]+\S+[ \t]+)?import\b[ \t]*(\([^)]*|(\\\r?\n|[^#\n])*)`,
	},
	{
		Name: "javascript", aliases: []string{"js", "node"}, Install: "Node.js", programs: []string{"node", "nodejs"},
		locate: []string{"-p", "process.execPath"},
		file:   "main.js", run: []string{tool, "main.js"},
		network: `(require\(|from\s*|import\()["'](node:)?(net|https?|http2|dgram|dns|tls)["']|` +
			`\bfetch\(\s*["'\x60]https?:`,
		spawn: `["'](node:)?child_process["']`,

		extensions: []string{".js", ".mjs", ".cjs"},
		loads:      `\b(require|import)\s*\([^)]*|\b(from|import)\s*["'][^"'\n]*`,
	},
	{
		Name: "shell", aliases: []string{"sh", "bash"}, Install: "bash", programs: []string{"bash", "sh"},
		file: "main.sh", run: []string{tool, "main.sh"},
		network: `(?m)(^|[;&|(\x60])\s*(curl|wget|nc|ncat|ssh|scp|telnet)\s|/dev/(tcp|udp)/`,
		spawn:   `(?m)(^|[;&|(\x60])\s*(sudo|doas|su|nohup|setsid|crontab)\s|:\(\)\s*\{`,

		extensions: []string{".sh", ".bash"},
		loads:      `(?m)^[ \t]*[^#\s].*(\.(sh|bash|py|[mc]?js)\b|/\w).*`,
	},
}

// erlangMain compiles and runs main.erl. Unlike escript, it accepts a module with any name or none, that starts
// at main/0, main/1 or start/0.
const erlangMain = `try
  {ok, Text} = file:read_file("main.erl"),
  Body = re:replace(Text, "\\A#!.*", ""),
  Head = case re:run(Body, "^\\s*-module\\(", [multiline]) of nomatch -> "-module(main). "; _ -> "" end,
  ok = file:write_file("main.erl", [Head, Body]),
  io:setopts([{encoding, unicode}]),
  case compile:file("main.erl", [binary, export_all, nowarn_export_all, report_errors]) of
    {ok, M, Code} ->
      code:load_binary(M, "main.erl", Code),
      case [{F, A} || {F, A} <- [{main, [[]]}, {main, []}, {start, []}], erlang:function_exported(M, F, length(A))] of
        [{F, A} | _] -> apply(M, F, A), halt(0);
        [] -> io:put_chars(standard_error, "define main/0 or main/1\n"), halt(1)
      end;
    _ -> halt(1)
  end
catch Class:Why:Stack -> io:format(standard_error, "~p: ~p~n~p~n", [Class, Why, lists:sublist(Stack, 3)]), halt(1) end.`

func findLanguage(name string) (*Language, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	var names []string
	for _, l := range Languages {
		if l.Name == name || slices.Contains(l.aliases, name) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return nil, fmt.Errorf("lang is %.40q; it must be one of %s", name, strings.Join(names, ", "))
}
