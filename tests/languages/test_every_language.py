"""One program in each language, asked in turn to do what other judges have got wrong."""

import pytest
from msgspec.structs import replace

from judge.languages import registry
from judge.languages.toolchain import find_toolchain
from judge.problem import MIB
from judge.sandbox.records import Limit
from tests.sandbox.shop import AMPLE

# Each reads a word and a number. `deep` recurses, `hold` keeps that many MiB, `churn` does so
# while making far more garbage, `text` prints Chinese, and anything else fails an assertion.
PYTHON = """
import sys
sys.setrecursionlimit(10**7)
def deep(n): return n and 1 + deep(n - 1)
word, n = input().split(); n = int(n)
assert word != "fail"
if word == "deep": print(deep(n))
elif word == "text": print("你好")
else:
    held = [None] * n
    for i in range(n * (8 if word == "churn" else 1)): held[i % n] = bytearray(b"x") * (1 << 20)
    print(len(held))
"""
C = r"""
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *held[4096];
int deep(int n) { volatile int one = 1; return n ? deep(n - 1) + one : 0; }
int main(void) {
    char word[9]; int n;
    scanf("%s %d", word, &n);
    assert(*word != 'f');
    if (*word == 't') return !puts("你好");
    if (*word == 'd') n = deep(n);
    else for (int i = 0; i < n * (*word == 'c' ? 8 : 1); i++) {
        free(held[i % n]);
        held[i % n] = (char *) memset(malloc(1 << 20), 1, 1 << 20);
    }
    printf("%d\n", n);
}
"""
SOURCES = {
    "python3": PYTHON,
    "pypy3": PYTHON,
    "c": C,
    "cpp": "#include <bits/stdc++.h>" + C,
    "java": """
        package contest.round1;
        import java.util.*;
        class Helper { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); } }
        public class Solution {
            public static void main(String[] args) {
                Scanner in = new Scanner(System.in);
                String word = in.next(); int n = in.nextInt();
                if (word.equals("fail")) throw new AssertionError();
                if (word.equals("text")) { System.out.println("你好"); return; }
                if (word.equals("deep")) { System.out.println(Helper.deep(n)); return; }
                byte[][] held = new byte[n][];
                for (int i = 0; i < n * (word.equals("churn") ? 8 : 1); i++)
                    Arrays.fill(held[i % n] = new byte[1 << 20], (byte) 1);
                System.out.println(held.length);
            }
        }
    """,
    "kotlin": """
        fun deep(n: Int): Int = if (n == 0) 0 else 1 + deep(n - 1)
        fun main() {
            val (word, number) = readLine()!!.split(" "); val n = number.toInt()
            check(word != "fail")
            if (word == "text") return println("你好")
            if (word == "deep") return println(deep(n))
            val held = arrayOfNulls<ByteArray>(n)
            for (i in 0 until n * (if (word == "churn") 8 else 1))
                held[i % n] = ByteArray(1 shl 20).also { it.fill(1) }
            println(held.size)
        }
    """,
    "rust": """
        fn deep(n: usize) -> usize {
            let one = 1;
            if n == 0 { 0 } else { deep(n - 1) + unsafe { std::ptr::read_volatile(&one) } }
        }
        fn main() {
            let line = std::io::stdin().lines().next().unwrap().unwrap();
            let (word, n) = line.split_once(' ').unwrap();
            let n: usize = n.parse().unwrap();
            assert!(word != "fail");
            if word == "text" { return println!("你好"); }
            if word == "deep" { return println!("{}", deep(n)); }
            let mut held = vec![vec![]; n];
            let rounds = if word == "churn" { 8 } else { 1 };
            for i in 0..n * rounds { held[i % n] = vec![1u8; 1 << 20]; }
            println!("{}", held.iter().map(|b| b[n] as usize).sum::<usize>());
        }
    """,
    "go": """
        package main
        import ("bytes"; "fmt")
        func deep(n int) int { if n == 0 { return 0 }; return 1 + deep(n-1) }
        func main() {
            var word string; var n int
            fmt.Scan(&word, &n)
            if word == "fail" { panic(word) }
            if word == "text" { fmt.Println("你好"); return }
            if word == "deep" { fmt.Println(deep(n)); return }
            held, rounds := make([][]byte, n), 1
            if word == "churn" { rounds = 8 }
            for i := 0; i < n*rounds; i++ { held[i%n] = bytes.Repeat([]byte{1}, 1<<20) }
            fmt.Println(len(held))
        }
    """,
    "javascript": """
        const [word, number] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ");
        const n = Number(number), deep = k => k && 1 + deep(k - 1), held = [];
        require("assert")(word != "fail");
        if (word == "hold" || word == "churn")
            for (let i = 0; i < n * (word == "churn" ? 8 : 1); i++)
                held[i % n] = new Array(1 << 17).fill(0.5);
        console.log(word == "text" ? "你好" : String(word == "deep" ? deep(n) : held.length));
    """,
}
SLOW = {"kotlin"}


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in SOURCES],
)
def language(request):
    try:
        find_toolchain(registry.language(request.param))
    except registry.LanguageError as error:
        pytest.skip(str(error))
    return request.param


@pytest.fixture(scope="module")
def ask(shop, language):
    # As a Windows editor saves it.
    source = b"\xef\xbb\xbf" + SOURCES[language].replace("\n", "\r\n").encode()
    with shop.cell(source, language) as cell:

        def ask(given, megabytes=256):
            limits = replace(AMPLE, memory_bytes=megabytes * MIB)
            with cell.run(limits, stdin=f"{given}\n".encode()) as run:
                measured = run.wait()
                said = run.stdout.read().decode().strip()
                return measured.limit or (said if measured.succeeded else "crash")

        yield ask


def test_text_is_utf8_and_a_small_memory_limit_will_do(ask):
    assert ask("text 0", megabytes=96) == "你好"


def test_deep_recursion(ask, language):
    # A frame takes PyPy nearly a kilobyte.
    depth = 150_000 if language == "pypy3" else 300_000
    assert ask(f"deep {depth}") == str(depth)


def test_garbage_is_collected_before_the_limit_is_reached(ask, language):
    # PyPy collects in steps, and falls behind a program that does nothing but allocate.
    megabytes = 50 if language == "pypy3" else 130
    assert ask(f"churn {megabytes}") == str(megabytes)


def test_too_much_memory(ask):
    assert ask("hold 200", megabytes=128) == Limit.MEMORY


def test_a_failed_assertion_is_no_memory_failure(ask):
    assert ask("fail 0") == "crash"


def test_a_mistake_is_a_compile_error_that_names_the_file(shop, language):
    program = shop.program("this is ) not a program", language)
    build = shop.build(program)
    assert build.executable is None
    assert next(iter(program.files)) in build.message
