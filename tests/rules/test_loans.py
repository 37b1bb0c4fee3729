"""The bundled lending policy, against the manual's table of terms worked out in Python."""

import csv
import random
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest

from hornbook import Engine
from kb.sources import Source, rules_folder

APPLIED = date(2026, 3, 2)
OPTIONAL = ("Work Since", "Defaulted", "Default Settled")
EXTRA = """\
% @reason We do not lend for over 48 months without security.
refused(Applicant) :- secured(Applicant, false), months(Applicant, Months), Months > 48.
"""


def months_before(count, day=2):
    year, month = divmod(APPLIED.year * 12 + APPLIED.month - 1 - count, 12)
    return date(year, month + 1, day)


def application(chance, number):
    """Return a row that is near the edge of some terms, and well within the others."""

    def mostly(usual, *edges):
        return usual if chance.random() < 0.7 else chance.choice(edges)

    def around(months):
        return months_before(months, chance.choice([2, 3]))

    return {
        "Reference": f"a{number}",
        "Applied": APPLIED,
        "Born": mostly(months_before(400), around(18 * 12), around(73 * 12)),
        "Work": mostly("employed", "freelance", "Retired", "unemployed"),
        "Work Since": mostly(months_before(99), around(6), around(24), None),
        "Monthly Income": Decimal(mostly("9000", "1300", "980.50")),
        "Monthly Debts": Decimal(mostly("0", "0.01", "120.75")),
        "Amount": Decimal(mostly("9750", "999.99", "1000", "25000", "25000.01")),
        "Months": mostly(24, 11, 12, 84, 85),
        "Credit Score": mostly(700, 559, 560, 619, 620),
        "Secured": chance.choice(["yes", "no"]),
        "Defaulted": mostly(None, around(72), months_before(40)),
        "Default Settled": chance.choice([None, around(24)]),
    }


def whole_months(start):
    return (APPLIED.year - start.year) * 12 + APPLIED.month - start.month - (start.day > 2)


def faults(row):
    """Return some words from the sentence for each term that a row fails, and its repayment."""
    amount, months, is_secured = row["Amount"], row["Months"], row["Secured"] == "yes"
    interest = amount * Decimal("0.06" if is_secured else "0.085") * months / 12
    monthly = ((amount + interest) / months).quantize(Decimal("0.01"), ROUND_HALF_UP)
    needed = {"employed": 6, "freelance": 24}.get(row["Work"])
    since, defaulted, settled = (row[column] for column in OPTIONAL)
    is_made_good = settled and whole_months(settled) >= 24
    fails = {
        "We lend from £1,000 to £25,000": not 1000 <= amount <= 25000,
        "We lend for 12 to 84 months": not 12 <= months <= 84,
        "You must be 18": whole_months(row["Born"]) < 18 * 12,
        "before you are 75": whole_months(row["Born"]) + months >= 75 * 12,
        "we lend only to people who are": row["Work"] == "unemployed",
        "when your present work began": needed and not since,
        f"for {needed} months": needed and since and whole_months(since) < needed,
        "we allow 35%": (monthly + row["Monthly Debts"]) * 100 > row["Monthly Income"] * 35,
        "needs at least": row["Credit Score"] < (560 if is_secured else 620),
        "You defaulted on": defaulted and whole_months(defaulted) < 72 and not is_made_good,
    }
    return [words for words, is_so in fails.items() if is_so], monthly


def lender(folder, rows, *more):
    with (folder / "own.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return Engine("loans", folder / "own.csv", *more, notify=lambda note: None)


def letters(engine):
    return list(engine.verdicts("eligible(A)", each="applicant(A)", every=True))


def test_a_refusal_has_one_sentence_for_each_term_that_fails(tmp_path):
    chance = random.Random(1)
    rows = [application(chance, number) for number in range(300)]
    engine, offers, met = lender(tmp_path, rows), {}, set()
    for row, letter in zip(rows, letters(engine), strict=True):
        expected, monthly = faults(row)
        met.update(expected)
        assert letter.verdict == ("no" if expected else "yes"), row
        if expected:
            assert len(letter.reasons) == len(expected), letter.reasons
            assert all(map(str.__contains__, letter.reasons, expected)), letter.reasons
            assert "and also" not in str(letter)
        else:
            offers[row["Reference"]] = monthly
    assert len(met) == 11
    assert {each["A"]: each["M"] for each in engine.ask("offer(A, M)")} == offers
    refused = [row["Reference"] for row in rows if row["Reference"] not in offers]
    assert [each["A"] for each in engine.ask("refused(A)")] == refused


def sample():
    with (rules_folder() / "expert/loans.csv").open(encoding="utf-8") as file:
        return {row["Reference"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("column", [each for each in sample()["L101"] if each not in OPTIONAL][1:])
def test_a_blank_leaves_a_sound_application_undecided_and_an_unsound_one_refused(tmp_path, column):
    sound = sample()["L101"] | {column: ""}
    flaw = {"Months": "85"} if column != "Months" else {"Credit Score": "300"}
    rows = [sound, sound | flaw | {"Reference": "L2"}]
    assert [each.verdict for each in letters(lender(tmp_path, rows))] == ["undecided", "no"]


def test_an_added_ground_is_told_beside_the_terms_that_fail(tmp_path):
    rows = [sample()["L101"] | {"Months": "60"}, sample()["L106"]]
    alone, both = letters(lender(tmp_path, rows, Source("stricter.pl", EXTRA)))
    assert alone.reasons == ["We do not lend for over 48 months without security"]
    assert both.reasons[0].startswith("You defaulted on 17 June 2022")
    assert both.reasons[1:] == alone.reasons
