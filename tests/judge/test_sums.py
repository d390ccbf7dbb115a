"""What code works out: first the arithmetic alone, then with the real models confirming its operands."""

import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.judge.sums import all_sums
from whosays.rank.passages import sentence_passages
from whosays.schema import CheckRequest, Document
from whosays.text.english.quantities import quantities
from whosays.text.english.spelling import spelled_alike
from whosays.text.tables import labelled_row

LEAGUE = (
    "Team: Orlen Rovers; Won: 14; Points: 46\nTeam: Tavish United; Won: 17; Points: 54\n"
    "Team: Brack Town; Won: 9; Points: 31"
)
ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
quick = settings(max_examples=60, derandomize=True, deadline=None)


def sums(claim, text):
    return list(all_sums(claim, sentence_passages(Document(text))))


def in_words(number):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            rest = f" {'and ' * (number % size < 100)}{in_words(number % size)}" if number % size else ""
            return f"{in_words(number // size)} {name}{rest}"
    if number < 20:
        return ONES[number]
    return TENS[number // 10 - 2] + (f"-{ONES[number % 10]}" if number % 10 else "")


def in_lakhs(number):
    digits = str(number)
    upper = digits[:-3][::-1]
    return ",".join([digits[-3:][::-1], *(upper[at : at + 2] for at in range(0, len(upper), 2))])[::-1]


@quick
@given(st.integers(2, 999_999_999))
def test_every_spelling_of_a_number_has_its_value(number):
    grouped = f"{number:,}"
    for spelling in (grouped, grouped.replace(",", " "), in_lakhs(number), in_words(number)):
        assert [each.value for each in quantities(f"It has {spelling} rooms.")] == [number], spelling


@pytest.mark.parametrize(
    ("text", "kind", "low", "high"),
    [
        ("12.5 lakh homes", "count", 1_250_000, 1_250_000),
        ("Rs 3 crore", "₹", 3e7, 3e7),
        ("2 to 3 million birds", "count", 2e6, 3e6),
        ("500,000 to 2 million birds", "count", 5e5, 2e6),
        ("a hotel with 1500 rooms", "count", 1500, 1500),
        ("half a percentage point", "points", 0.5, 0.5),
    ],
)
def test_a_figure_is_typed(text, kind, low, high):
    (figure,) = quantities(text)
    values = [each.value for each in figure.ends or (figure,)]
    assert (figure.kind, values[0], values[-1]) == (kind, low, high)


@quick
@given(st.integers(101, 9999), st.integers(5, 90), st.booleans())
def test_a_change_agrees_with_its_own_size_and_direction_alone(hundreds, percent, is_up):
    new = hundreds * (100 + percent if is_up else 100 - percent)
    text = f"Sales went from {hundreds * 100:,} to {new:,}."
    right, wrong = ("rose", "fell") if is_up else ("fell", "rose")
    claims = (f"Sales {right} by {percent}%.", f"Sales {wrong} by {percent}%.", f"Sales {right} by 95%.")
    assert [[each.agrees for each in sums(claim, text)] for claim in claims] == [[True], [False], [False]]


@quick
@given(st.dates(dt.date(1700, 1, 1), dt.date(1930, 1, 1)), st.integers(1000, 33000))
def test_an_age_is_counted_from_the_birthday(born, days):
    died = born + dt.timedelta(days)
    age = died.year - born.year - ((died.month, died.day) < (born.month, born.day))
    text = f"Anton Reve ({born.day} {born:%B %Y} – {died.day} {died:%B %Y}) was a painter."
    for claimed in (age, age + 1):
        assert [each.agrees for each in sums(f"Reve was {claimed} when he died.", text)] == [claimed == age]


@quick
@given(st.lists(st.integers(2, 99), min_size=3, max_size=3, unique=True), st.randoms())
def test_the_highest_row_is_found_in_any_order(points, random):
    rows = [
        f"Team: {team}; Points: {each}"
        for team, each in zip(("Orlen", "Tavish", "Brack"), points, strict=True)
    ]
    random.shuffle(rows)
    highest, lowest = sums("Orlen has the most points.", "\n".join(rows))
    assert (highest.agrees, lowest.agrees) == (points[0] == max(points), points[0] == min(points))


@settings(quick, max_examples=200)
@given(
    st.lists(
        st.sampled_from(
            "Rents rose fell by from to in and than the most 0 0% 5% $3 2,000 1990 2020 4-2 half doubled "
            "aged born all between million years | \n ; : , . ( ) Total".split(" ")
        ),
        max_size=24,
    ).map(" ".join),
    st.sampled_from(
        ["Rents rose by 0%.", "Rents doubled.", "Half of rents are 0 to 5.", "Rents were 3 in all."]
    ),
)
def test_no_text_breaks_a_sum(text, claim):
    for each in (*sums(claim, text), *sums(text, f"Rents went from 0 to 5 in 2020.\n{LEAGUE}")):
        assert all(operand.text in operand.passage.quote for operand in each.operands)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Town | Staff | Vans\nSelby | 42 | 3", "Town: Selby; Staff: 42; Vans: 3."),
        ("Home | News | Sport\nMayor resigns | Council denies fraud | More", ""),
        # With a cell missing, there is no telling which header a figure stands under.
        ("Town | Staff | Vans\nBrack | 7 | 1\nSelby | 42", ""),
    ],
)
def test_a_bare_row_is_read_under_its_headers(text, read):
    assert labelled_row(text, (text.rindex("\n") + 1, len(text))) == read


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Apex made a profit of $500.", "Firm: Apex; Profit: -$500\nFirm: Birch; Profit: $50"),
        ("North had a turnout of 0%.", "Ward: North; Turnout: 45\nWard: South; Turnout: 50"),
        ("Revenue was $950 in 2023.", "Key figures (€)\nItem: Revenue; 2022: 900; 2023: 950"),
        ("It earned more than $75 million.", "On a $40 million budget, it made $42 million."),
        ("Less than 9 million people saw it.", "It had 9.05 million viewers, most in the 18-49 group."),
        ("It holds a score of 59 out of 100.", "It holds a score of 58 out of 100."),
        ("The score was 347-2.", "The score was 338."),
        (
            "It grossed more than $110 million.",
            "It grossed $100 million at home, $8 million abroad and $108 million.",
        ),
        ("Sales rose by 50% last year.", "Item: Sales; 2010: 100; 2023: 150"),
    ],
)
def test_no_clear_sum_bears_out_a_false_claim(claim, text):
    assert not [each.text for each in sums(claim, text) if each.is_clear and each.agrees]


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("Profit rose by $7 million.", "Profit rose from -$2 million to $5 million."),
        ("Profit rose by $7 million.", "Profit rose from a loss of $2 million to $5 million."),
        ("Revenue was $950 million in 2023.", "Item: Revenue; 2022: 900; 2023: 950\nAll in $ millions."),
        ("North has 4,000 homes.", "Half a million people live here.\nTown: North; Homes: 4,000"),
        ("It had 412 employees in 2023.", "(in thousands)\nItem: Employees; 2022: 400; 2023: 412"),
        ("North has more storage than South.", "Plan: North; Storage: 2 TB\nPlan: South; Storage: 500 GB"),
        (
            "Sales were 400 in total.",
            "Area: North; Sales: 100\nArea: South; Sales: 300\nArea: UK; Sales: 400",
        ),
        ("Costs were $500 in 2023.", "Item: Costs; 2022: (400); 2023: (500)"),
        ("Sales rose by 10% a year.", "Item: Sales; 2019: 1,000; 2023: 1,464"),
        ("North had sales as high as East.", "Area: North; Sales: 100\nArea: East; Sales: 100"),
        ("North had 25 cases.", "Area: North; Cases: 20+\nArea: East; Cases: 7"),
        ("He played in the second half of the season.", "He played 9 of the 14 games of the season."),
        ("Its rating is higher than 30%.", "It has a rating of 35 out of 100, from 20 reviews."),
        ("Cases quadrupled.", "Cases quadrupled to 53 between March 16 and 17."),
        ("He played more than 900 games at all levels.", "He played 722 league games and over 1,000 games."),
        ("Smith won by 2 sets.", "Smith won 6-3, 6-3."),
        ("Roe was mayor for 8 years.", "Roe was mayor from 1885 to 1889 and again from 1893 to 1897."),
        (
            "It has 100 staff in total.",
            "It has 60 senior staff and 40 junior staff, and 25 staff work remotely.",
        ),
    ],
)
def test_no_clear_sum_refutes_a_true_claim(claim, text):
    assert not [each.text for each in sums(claim, text) if each.is_clear and not each.agrees]


def test_a_firm_called_total_is_no_total():
    table = "Firm: Apex; Sales: 100\nFirm: Birch; Sales: 50\nFirm: TotalEnergies; Sales: 600"
    assert not sums("Apex had the highest sales.", table)[0].agrees


@pytest.mark.parametrize(
    "premise",
    [
        "The fund grew from $500 to $2 million.",
        "He was 45 and 2 million people watched.",
        "They won two thousand and three thousand votes.",
        "Scores 98 101 104",
    ],
)
def test_respelling_changes_no_figure(premise):
    assert spelled_alike(premise, "It had 7 parts.")[0] == premise


@pytest.mark.timeout(10)
def test_long_lines_and_tables_take_no_time():
    line = "; ".join(f"Branch {number}: Monday: closed" for number in range(60)) + "; others vary."
    assert not sums("Branch 3 has 5 staff.", line)
    table = Document("\n".join(f"Depot: D{number}x; Vans: {number}; Staff: 3" for number in range(9000)))
    (found,) = all_sums("Depot D4000x has 12 vans.", sentence_passages(table)[4000:4001])
    assert found.text.startswith("The table gives 4000")


def checked(pipeline, claim, text, reason=False):
    return pipeline.check(CheckRequest(claim, documents=(Document(text),), as_source=True, reason=reason))


@pytest.mark.parametrize(
    ("claim", "text", "verdict", "working"),
    [
        (
            "Rents in Askerby rose by 50%.",
            "The average rent in Askerby rose from $1,000 to $1,050.",
            "refuted",
            "$1,000 to $1,050 is +5%; the claim says +50%",
        ),
        (
            "The otters of Wyle Marsh doubled last year.",
            "Wardens counted 90 otters in Wyle Marsh last year, up from 45 the year before.",
            "supported",
            "45 to 90 is +100%",
        ),
        (
            "Unemployment in Norvia rose by 2%.",
            "Unemployment in Norvia rose from 4% to 6%.",
            "refuted",
            "+50%, or +2 percentage points",
        ),
        (
            "Prices in Norvia fell in May.",
            "Inflation in Norvia fell to 3.1% in May from 4.0% in April.",
            "refuted",
            "A rate of 3.1% is a rise",
        ),
        (
            "The Pellam fire injured 19 people in all.",
            "The Pellam fire injured 12 residents and 7 firefighters.",
            "supported",
            "12 + 7 is 19",
        ),
        (
            "Anton Reve was 71 when he died.",
            "Anton Reve (4 May 1931 – 9 June 1992) was a painter.",
            "refuted",
            "an age of 61",
        ),
        (
            "Between 5,000 and 6,000 people joined the march.",
            "Police counted 5,430 people at the march.",
            "supported",
            "5,430 is",
        ),
        (
            "Vardy beat Oakhithe by over 20 points.",
            "Vardy defeated Oakhithe 81-74.",
            "refuted",
            "a margin of 7",
        ),
        (
            "A surgeon earns twice as much as a nurse.",
            "A nurse earns $42,000 and a surgeon $126,000.",
            "refuted",
            "+200%",
        ),
        ("Ida Roe got a 70% pay rise.", "Ida Roe's pay rose to £535,000 from £500,000.", "refuted", "+7%"),
        (
            "Nearly 700,000 farmers are covered.",
            "The scheme covers 6.9 lakh farmers.",
            "supported",
            "6.9 lakh is nearly",
        ),
        (
            "Customs officers seized 310 kg of drugs.",
            "Customs officers seized 240 kg of cannabis and 70 kg of cocaine. They found nothing else.",
            "supported",
            "240 kg + 70 kg is 310 kg",
        ),
        ("Orlen Rovers have the most points.", LEAGUE, "refuted", "Tavish United, has 54"),
        ("Tavish United won more games than Orlen Rovers.", LEAGUE, "supported", "has 17"),
        (
            "Norrel had revenue of $412,000 in 2023.",
            "Norrel's results, in thousands of dollars.\n"
            "Year: 2023; Revenue: 412,000\nYear: 2022; Revenue: 365,000",
            "refuted",
            "412,000 thousand",
        ),
        (
            "Norrel had revenue of $412 million in 2022.",
            "Norrel results ($ million)\n2023 2022\nRevenue 412 365\nNet profit 38 51",
            "refuted",
            "365 million",
        ),
    ],
)
def test_a_sum_decides_and_shows_where_each_operand_stands(pipeline, claim, text, verdict, working):
    result = checked(pipeline, claim, text, reason=True)
    assert (result.verdict, result.working.decides, result.reason.by) == (verdict, True, "template")
    assert working in result.working.text
    assert all(each.text in result.evidence[each.evidence - 1].quote for each in result.working.operands)


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (
            "Ticket prices at Lorne Zoo rose by 10%.",
            "Ticket sales at Lorne Zoo rose from 200,000 to 220,000.",
        ),
        ("Rents in Askerby rose by 5%.", "The average rent in Kelmouth rose from $1,000 to $1,050."),
        (
            "Rents in Askerby rose by 5% in 2024.",
            "Rents in Askerby rose from $1,000 in 2009 to $1,050 in 2010.",
        ),
        ("Tillery has 9,000 students.", "Tillery's students include 2,100 in engineering and 1,400 in law."),
        (
            "Sable is the tallest peak.",
            "A few easy peaks:\nPeak: Sable; Height: 840\nPeak: Anvil; Height: 620",
        ),
        ("Wickmere is the most populous island.", "Island: Wickmere; Area: 88\nIsland: Tolsay; Area: 140"),
    ],
)
def test_a_sum_on_another_subject_measure_or_period_does_not_decide(pipeline, claim, text):
    result = checked(pipeline, claim, text)
    assert not (result.working and result.working.decides)
    assert result.verdict != "supported"
