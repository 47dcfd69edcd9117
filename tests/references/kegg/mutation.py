"""Damage for property tests of readers."""

from hypothesis import strategies as st


@st.composite
def damaged(draw, content):
    """`content` with a few stretches replaced, and perhaps cut short."""
    marks = st.sampled_from([b"\t", b"\n", b"|", b":", b";", b"-", b'"', b"\xff", b"\0", b""])
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.integers(0, 4))
        content = content[:start] + draw(marks | st.binary(max_size=4)) + content[end:]
    return content[: draw(st.none() | st.integers(0, len(content)))]
