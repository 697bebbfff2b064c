# docs/languages.md describes each key. A worker probes and offers them in this order.

python3:
  name: Python 3
  aliases: [python3numpy]
  extensions: [.py, .py3]
  warm: true
  libraries: [numpy]
  preload: [array, bisect, collections, copy, dataclasses, decimal, fractions, functools, heapq,
    itertools, json, math, numpy, numpy.fft, numpy.random, operator, pathlib, random, re,
    statistics, string, threading, typing]
  run: ["/program/{entry}"]
  version: python3 --version
  out_of_memory: [MemoryError]
  note: CPython. The stack may grow to the memory limit; raise the recursion limit yourself.
  probe: |
    import numpy
    print(numpy.array(input().split(), dtype=int).sum())

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  tools: [g++]
  install: sudo apt install g++
  mounts: [/usr/include]
  prepare:
    when: bits/stdc\+\+\.h
    command: >-
      mkdir -p prepared/bits && echo '#include <bits/stdc++.h>' >all.h &&
      g++ -std=gnu++20 -O2 -DONLINE_JUDGE -x c++-header all.h -o prepared/bits/stdc++.h.gch &&
      echo '#include_next <bits/stdc++.h>' >prepared/bits/stdc++.h
  compile: g++ -std=gnu++20 -O2 -DONLINE_JUDGE -pipe -static -s $FLAGS -I/prepared -I. -o program "$@"
  flags_with: {ld.gold: -fuse-ld=gold}
  # Arrays of over 2 GiB must get to run, and so to meet the memory limit.
  fallback:
    when: &too_far relocation (truncated|overflow)
    command: g++ -std=gnu++20 -O2 -DONLINE_JUDGE -mcmodel=large -fno-pie -no-pie -I. -o program "$@"
  run: [/program/program]
  version: g++ --version
  out_of_memory: ["std::bad_alloc"]
  probe: |
    #include <cstdio>
    int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d\n", a + b); }

c:
  name: C
  extensions: [.c]
  tools: [gcc]
  install: sudo apt install gcc libc6-dev
  mounts: [/usr/include]
  compile: gcc -std=gnu17 -O2 -DONLINE_JUDGE -pipe -static -s -I. -o program "$@" -lm
  fallback:
    when: *too_far
    command: gcc -std=gnu17 -O2 -DONLINE_JUDGE -mcmodel=large -fno-pie -no-pie -I. -o program "$@" -lm
  run: [/program/program]
  version: gcc --version
  probe: |
    #include <stdio.h>
    int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }

java:
  name: Java
  extensions: [.java]
  entry: java
  tools: [javac, java]
  install: sudo apt install default-jdk-headless
  mounts: [/etc/java*]
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
    -encoding UTF-8 -proc:none -d . "$@"
  keep: ["*.class"]
  run: &jvm [java, "-Xmx{heap_mb}m", "-Xms{heap_mb}m", "-Xss{stack_kb}k", "-XX:+UseSerialGC",
    "-XX:NewRatio=7", "-XX:MaxNewSize=32m", "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData",
    # The JVM's own warnings would go to standard output, and be judged.
    "-Xlog:disable",
    -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, "/program:/program/program.jar", "{entry}"]
  version: javac -version
  out_of_memory: [java.lang.OutOfMemoryError]
  note: The class with the main method may have any name.
  probe: |
    public class Probe {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }

pypy3:
  name: PyPy 3
  extensions: [.py]
  tools: [pypy3]
  install: sudo apt install pypy3
  mounts: [/etc/pypy*]
  # Left alone, PyPy sizes its nursery by the processor's cache, and its garbage by the host's RAM.
  environment: {PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX_DELTA: 48MB, PYPY_GC_MAX: "{heap_mb}MB"}
  compile: pypy3 -m py_compile "$@"
  keep: ["*"]
  run: [pypy3, "/program/{entry}"]
  version: pypy3 -c 'import sys; print("PyPy %d.%d.%d" % sys.pypy_version_info[:3], "(Python %d.%d)" % sys.version_info[:2])'
  out_of_memory: [MemoryError]
  probe: print(sum(map(int, input().split())))

rust:
  name: Rust
  extensions: [.rs]
  tools: [rustc, cc]
  locate: [rustc, --print, sysroot]
  install: sudo apt install rustc
  compile: rustc --edition 2021 -O -C strip=symbols --crate-name program -o program "./$ENTRY"
  run: [/program/program]
  version: rustc --version
  out_of_memory: [memory allocation of]
  probe: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
    }

go:
  name: Go
  extensions: [.go]
  tools: [go]
  install: sudo apt install golang-go
  mounts: [/usr/share/go*]
  environment: {CGO_ENABLED: "0", GO111MODULE: "off", GOCACHE: /tmp/.cache, GOMAXPROCS: "1",
    GOMEMLIMIT: "{heap_mb}MiB"}
  prepare:
    command: >-
      GOCACHE=/tmp/prepared go build bufio bytes container/heap container/list fmt math/big
      math/bits math/rand os sort strconv strings
  compile: cp -rs /prepared .cache && rm -f .cache/trim.txt && go build -o program "$@"
  run: [/program/program]
  version: go version
  out_of_memory: ["runtime: out of memory", "cannot allocate memory"]
  probe: |
    package main
    import "fmt"
    func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }

javascript:
  name: JavaScript
  extensions: [.js]
  tools: [node]
  install: sudo apt install nodejs
  mounts: [/usr/share/nodejs]
  compile: for file; do node --check "$file" || exit; done
  keep: ["*"]
  run: [node, "--max-old-space-size={heap_mb}", "--stack-size={stack_kb}", "/program/{entry}"]
  version: echo Node.js $(node --version)
  out_of_memory: [heap out of memory, Array buffer allocation failed]
  probe: |
    const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
    console.log(a + b);

kotlin:
  name: Kotlin
  extensions: [.kt]
  entry: kotlin
  tools: [kotlinc, java]
  install: sudo apt install kotlin
  mounts: [/etc/java*, /usr/share/java, /usr/share/kotlin, /usr/share/maven-repo]
  environment:
    JAVA_OPTS: -Xmx1g -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
  compile: kotlinc -nowarn -include-runtime -d program.jar "$@"
  keep: [program.jar]
  run: *jvm
  version: kotlinc -version 2>&1 | grep -o 'kotlinc.*'
  out_of_memory: [java.lang.OutOfMemoryError]
  probe: |
    fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())
