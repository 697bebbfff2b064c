from judge.packages.statements import render, render_markdown
from judge.problem import Document


def test_formulas_tables_and_code_render_without_styles():
    html = render_markdown(
        "$a<b$\n\n$$\\begin{cases}1&x\\end{cases}$$\n\n|a|\n|-:|\n|1|\n\n```python\nif x: 1\n```"
    )
    assert "<mi>a</mi><mo>&lt;</mo>" in html
    assert '<mtd class="align-left">' in html
    assert '<td class="align-right">' in html
    assert '<span class="k">if</span>' in html
    assert "style=" not in html.replace("displaystyle=", "")


def test_markup_cannot_run_script():
    html = render_markdown(
        '<script>x</script><b onclick="x" class="topbar">b</b> <a href="javascript:x">a</a>'
        "\n\n$\\text{<img src=x onerror=x>}$"
    )
    assert not any(part in html for part in ("<script", "onclick", "javascript:", "<img", "topbar"))


def test_pictures_come_only_from_the_document(store):
    source = store.put(b"![a](./a%20b.svg) ![b](http://example.org/b.png) ![c](missing.png)")
    html = render(Document(source, files={"a b.svg": source}), store, lambda name: f"/f/{name}")
    assert html.count("src=") == 1
    assert 'src="/f/a b.svg"' in html
