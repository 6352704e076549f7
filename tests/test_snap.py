"""The parser of SNAP's blocks."""

import gzip
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from frequentiment import read_reviews
from frequentiment.files.snap import KEYS, parse_snap

# Values hold colons, near-keys, keys in mid-line, blank lines and lines with no key.
pieces = st.sampled_from([": ", "\n", "\n\n", "\nreview/te", "\nPros: ", "a review/text: b"])
values = st.lists(pieces | st.text(max_size=8), max_size=4).map("".join).map(str.strip)
records = st.fixed_dictionaries(
    {"review/score": values, "review/text": values}, optional=dict.fromkeys(KEYS[:5], values)
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(records, max_size=4), st.sampled_from(["\n", "\n\n", "\n\n\n"]), st.data())
def test_records_come_back_wherever_the_text_is_cut(records, gap, data):
    blocks = ("\n".join(f"{key}: {it[key]}" for key in KEYS if key in it) for it in records)
    text = gap.join(blocks)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=12)))
    chunks = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    assert list(parse_snap(chunks)) == records


def test_faults_of_the_published_files(tmp_path):
    path = tmp_path / "Health.txt.gz"
    content = (
        b"product/productId: A\nproduct/productId: A\nreview/profileName: Jo\n88 years old\n"
        b"review/score: 5.0\nreview/text: Caf\xe9 and caf\xc3\xa9\n\n"
        b"product/productId: B\nreview/score: 1.0\n\n"
        b"product/productId: C\nreview/text: Unrated\n\n"
        b"product/productId: D\nreview/score: 2.0\nreview/text:\n\n"
        b"product/productId: E\nreview/score: 3.0\nreview/text: One\x85two\nthree"
    )
    path.write_bytes(gzip.compress(content))
    reviews = read_reviews(path)
    assert reviews.to_numpy().tolist() == [["Café and café", 5], ["One…two\nthree", 3]]
    assert reviews.attrs["left_out"] == {"no text": 2, "no rating": 1}
