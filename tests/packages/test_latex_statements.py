import shutil

import pytest

from judge.packages import latex
from judge.packages.statements import render
from tests.packages.kit import MODERN

STATEMENT = r"""\problemname{Sum of \emph{two}}
\newcommand{\most}{\constant{most}}
\illustration{0.3}{fruit}{A \href{https://example.org}{pear}}
Add <<two>> \t{numbers}, $a < \most$.
\input{more}
\begin{Input} $$\sum_i \mbox{x}_i$$ \end{Input}
\includegraphics[width=0.5\textwidth]{plot}
\begin{tabular}{|r|} \hline 1 \\ \hline \end{tabular}
"""
PDF = (
    "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
    "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 90 9]>>endobj\ntrailer<</Root 1 0 R>>"
)


@pytest.fixture
def convert(read, store):
    def run(source, **files):
        changes = {"statement/problem.en.md": None, "statement/problem.en.tex": source}
        changes["problem.yaml"] = MODERN.replace("name: Sum", "constants: {most: 99}")
        changes |= {f"statement/{name.replace('_', '.')}": text for name, text in files.items()}
        problem, warnings = latex.convert_documents(read(changes)[0], store)
        return problem, render(problem.statements[0], store, "/f/{}".format), warnings

    return run


def test_a_statement_keeps_its_sections_formulas_and_figures(convert):
    problem, html, warnings = convert(STATEMENT, fruit_jpg="", plot_pdf=PDF, more_tex="Included.")
    assert (problem.title, warnings) == ("Sum of two", [])
    for part in (
        '<div class="aside">',
        'src="/f/fruit.jpg"',
        "«two» <code>numbers</code>",
        "<mo>&lt;</mo><mn>99</mn>",
        "Included.",
        ">Input</h2>",
        '<math display="block">',
        ' class="align-right">1<',
        'src="/f/plot.pdf.png" alt="" width="50%"' if shutil.which("pdftocairo") else "plot.pdf",
    ):
        assert part in html
    assert "Sum of" not in html
    assert "error" not in html


def test_latex_reads_no_file_and_runs_no_script(convert, tmp_path):
    (tmp_path / "private.tex").write_text("the jury's secret")
    source = (
        rf"\def\x{{\input}}\x{{{tmp_path}/private}} \lstinputlisting{{{tmp_path}/private.tex}}"
        r"\href{javascript:a()}{b} \includegraphics{x.png onerror=a()} $\text{<script>}$ end"
    )
    _, html, _ = convert(source)
    assert "end" in html
    assert not any(part in html for part in ("secret", "javascript:", "onerror", "<script"))


def test_what_pandoc_cannot_read_is_shown_as_its_source(convert):
    _, html, (warning,) = convert("<b>\n\\begin{itemize}")
    assert html.startswith("<pre>&lt;b&gt;")
    assert "its source is shown" in warning
    assert "end{itemize}" in warning


def test_a_pdf_stands_in_for_macros_that_never_end(convert):
    problem, _, (warning,) = convert(r"\def\a{\a\a}\a", problem_en_pdf=PDF)
    assert problem.statements[0].format == "pdf"
    assert "its PDF is shown" in warning
