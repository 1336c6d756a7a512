from bridge_fake.protocol.hashing import canonical_text, composite_hash, single, state_hash


def test_the_documented_example():
    digest = "6a113235bec9b501e6d6cf3b76a080227992cc11f0e001110ab989b0a1658683"
    assert composite_hash("commit-move", "s1", 104, "tok") == f"sha256:{digest}"


def test_fields_have_dotnet_text():
    assert canonical_text(None, True, False, 1.0, -2, single(1 / 3)) == "0:|4:True|5:False|1:1|2:-2|11:0.333333343|"


def test_lengths_count_utf16_units():
    assert canonical_text("铁🙂") == "3:铁🙂|"


def test_a_float_has_17_digits_in_a_state_hash_and_15_in_a_composite_one():
    assert state_hash("d", 1 / 3) == state_hash("d", "0.33333333333333331")
    assert composite_hash("k", 1 / 3) == composite_hash("k", "0.333333333333333")
