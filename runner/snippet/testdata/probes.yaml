# Each language needs a smoke probe, which has stdout, and a screening probe,
# which has refused. What a probe names must occur in the result.
c:
  - code: |
      #include <math.h>
      #include <stdio.h>
      int main(void) { double n; if (scanf("%lf", &n) == 1) printf("%g\n", sqrt(n)); }
    stdin: "49"
    stdout: "7\n"
  - {code: "int main(void) { return x; }", stderr: "main.c:1", compile_failed: true, exit_code: 1}
  - {code: "#include <stdlib.h>\nint main(void) { abort(); }", stderr: Abort, exit_code: 134}
  - {code: "int main(void) {\n  system(\"ls\");\n}", refused: 'line 2 ("system(") starts another program'}
  - {code: "#include <sys/socket.h>", refused: uses the network}
cpp:
  - code: |
      #include <iostream>
      struct Solar { int system() const { return 8; } };
      int main() { std::cout << Solar{}.system() << "\n"; }
    refused: starts another program # a tripwire cannot tell a declaration from a call
  - code: |
      #include <iostream>
      #include <string>
      int main() { std::string s; std::cin >> s; std::cout << s.starts_with("ab") << "\n"; }
    stdin: abc
    stdout: "1\n"
rust:
  - code: 'fn main() { println!("{}", (1..=5).product::<u32>()); }'
    stdout: "120\n"
  - {code: 'fn main() { panic!("no") }', stderr: panicked, exit_code: 101}
  - {code: "use std::net::TcpStream;", refused: uses the network}
erlang:
  - code: 'main(_) -> io:format("~p ~ts~n", [lists:sum([1, 2, 3]), "é"]).'
    stdout: "6 é\n"
  - code: |
      -module(hello).
      -export([start/0]).
      start() -> io:put_chars(io:get_line("")).
    stdin: "echo\n"
    stdout: "echo\n"
  - {code: "main() -> error(boom).", stderr: boom, exit_code: 1}
  - {code: 'main(_) -> os:cmd("ls").', refused: starts another program}
go:
  - code: |
      package main

      import "os"

      func main() { os.Stdout.WriteString("hello\n") }
    stdout: "hello\n"
  - {code: "package main\nimport \"os/exec\"", refused: "line 2"}
python:
  - code: |
      import json, sys, urllib.parse
      open("mine.txt", "w").write(sys.stdin.read())
      print(json.dumps(urllib.parse.quote(open("mine.txt").read())))
    stdin: "é"
    stdout: "\"%C3%A9\"\n"
  - {code: "1 / 0", stderr: ZeroDivisionError, exit_code: 1}
  - {code: "x = 1\n\nimport socket", refused: 'line 3 ("import socket") uses the network'}
  - {code: "open('/home/me/.ssh/id_rsa')", refused: private files}
javascript:
  - code: console.log(require("fs").readFileSync(0, "utf8").toUpperCase())
    stdin: abc
    stdout: "ABC\n"
  - {code: 'require("node:child_process")', refused: starts another program}
shell:
  - code: |
      echo "a curl is a shape" > /dev/stderr
      mkdir d && rm -rf ./d && printf 'b\na\n' | sort | awk 'NR == 1'
    stdout: "a\n"
    stderr: a curl
  - {code: "exit 3", exit_code: 3}
  - {code: "x=$(curl example.com)", refused: uses the network}
  - {code: "rm -rf ~/", refused: would wipe}
