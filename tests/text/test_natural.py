"""Natural reading says only what the context settles, and drops only what is certainly markup."""

import pytest

from utterd.text.reader import Reader, ReadingOptions, read_whole
from utterd.text.scan.hidden import MAX_HELD_CHARS
from utterd.text.scan.markup import MarkupScanner
from utterd.text.spans import Text
from utterd.text.verbosity import Verbosity


def said(text, language="en-US", **options):
    return " ".join(read_whole(text, language, ReadingOptions(verbosity=Verbosity(**options))))


HIDDEN = [
    ("It prints a <think> tag. Smoke in the hall.", "It prints a think tag. Smoke in the hall."),
    ("<think>Smoke in the hall.", "Smoke in the hall."),
    ("[TOOL_CALLS] Smoke in the {hall}.", "Smoke in the hall."),
    ('Checking <tool_call> {"a":1} </tool_call> now.', "Checking now."),
    ("<html><button disabled>Go</button><x-y>on</x-y></html>", "Go. on."),
    ("Hello <|end|>", "Hello."),
    ("<analysis>Smoke in the hall.</analysis>", "Smoke in the hall."),
    ("Add a <div> element.", "Add a div element."),
    ("Fine <think>or is it</think> thanks.", "Fine thanks."),
    ('[TOOL_CALLS][{"name":"a","x":"\\"]"}]It is on.', "It is on."),
    ('<function=fan_on>{"a":1}</function>It is on.', "It is on."),
    ("<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Yes.", "Yes."),
    ("<!doctype html><main><script>if(a<b)go()</script>Hello</main>", "Hello."),
]


@pytest.mark.parametrize(("text", "expected"), HIDDEN)
def test_only_a_closed_block_is_dropped(text, expected):
    assert said(text) == expected
    assert " ".join(sentence.text for sentence in Reader("en-US").read(text)) == expected


def test_a_mentioned_tag_does_not_delay_the_message():
    ready = Reader("en").feed("It prints a <think> tag. Smoke in the hall. Get out ")
    assert ready[-1].text == "Smoke in the hall."


def test_an_open_block_holds_back_a_bounded_amount():
    reader = Reader("en")
    assert reader.feed("<think>First. Then" + " " * (MAX_HELD_CHARS - 20)) == []
    assert [sentence.text for sentence in reader.feed(" " * 30)] == ["First."]


def test_a_scanner_for_ssml_leaves_a_models_markers():
    text = "[THINK]a[/THINK] <function=f> <script>b</script> <sup>2</sup>"
    tokens = MarkupScanner(ssml_only=True).feed(Text.at(0, text), final=True)
    assert Text.join(tokens).string == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"The area is $\pi r^2$, and $a \geq b$.",
            "The area is pi r squared, and a greater than or equal to b.",
        ),
        (r"So \(\frac{-b}{2h}\) holds.", "So minus b over two h holds."),
        (r"A well-known \boxed{42}.", "A well-known forty-two."),
        ("Pay $5 or 6$.", "Pay five dollars or six dollars."),
        (
            "It opens at nine (source: https://example.org/pool/hours?id=77&ref=chat)",
            "It opens at nine, source: example dot org.",
        ),
        ("pH = 6-7", "pH equals six to seven."),
        ("60-15-25=20", "sixty minus fifteen minus twenty-five equals twenty."),
        ("y2 - y1 = -z", "Y two minus Y one equals minus z."),
        ("|x| < 3", "the absolute value of x less than three."),
        ("Owls hunt.[1] Bats do too [2, 3].", "Owls hunt. Bats do too."),
        ("The list is [1, 2].", "The list is one, two."),
        ("Cut it by 1/2.", "Cut it by one half."),
        ("Seen 3m ago, 3m away.", "Seen three minutes ago, three M away."),
        ("It has 5m users.", "It has five M users."),
        ("Retry in 30s.", "Retry in thirty seconds."),
        ("The score is 21:15.", "The score is twenty-one fifteen."),
        ("Meet on Main St. Parking is free.", "Meet on Main Street. Parking is free."),
        ("It draws 60 W in wind.", "It draws sixty watts in wind."),
        ("Berlin, DE", "Berlin, D.E."),
        ("It is 21.333333333333332 °C.", "It is twenty-one point three three degrees Celsius."),
        ("| Wifi | ✔️ |\n✅ All done! ✅", "Wifi, check mark. All done!"),
        ("`$` ends the line.", "dollar ends the line."),
        ("Chorus (0:45)", "Chorus, forty-five seconds."),
        ("It is 4 x 10^6.", "It is four times ten to the power of six."),
        ("An OTC drug (DOM)", "An OTC drug, DOM."),
        ("me 7 Jan 15 10:02", "me seven January fifteenth ten oh two."),
        ("Read from John 14:27.", "Read from John fourteen twenty-seven."),
        ("It is 22.700001 V.", "It is twenty-two point seven volts."),
        ("Add 1/4 - 1/2 cup.", "Add one quarter to one half cup."),
        ("It is UTC-8.", "It is UTC minus eight."),
        ("It is in /pix.", "It is in slash pix."),
        ("cost * quantity", "cost star quantity."),
        ("Open <link> now.", "Open link now."),
        ("<h1>Hi</h1><label>Name</label>", "Hi. Name."),
        ("See area_m².", "See area m squared."),
        ("The TOC is HOT today.", "The TOC is hot today."),
        (r"Start with `\begin{document}`.", "Start with begin document."),
        (
            "Look at row n - 1 of the grid, then (k-2).",
            "Look at row n minus one of the grid, then, k minus two.",
        ),
        ("Simplify 7x - 3x.", "Simplify seven X minus three X."),
        ("Since 9>4, stop.", "Since nine greater than four, stop."),
        (">5 mm fell.", "greater than five millimeters fell."),
        ("Fit part 12B-4410.", "Fit part twelve B dash four thousand four hundred and ten."),
        ("It cost £9m - £2m less.", "It cost nine million pounds dash two million pounds less."),
        ('Count each "(" once.', "Count each left paren once."),
        ("|z|² = 4", "the absolute value of z squared equals four."),
        ("Hail is due. Source: [2]", "Hail is due. Source:"),
        ("It has 2 500 000 seats.", "It has two million five hundred thousand seats."),
        ("Call AT&T now.", "Call AT and T now."),
        ("It runs 2x - 3x faster.", "It runs two X to three times faster."),
        ("Plan b - 3 steps", "Plan b, three steps."),
        ("What is 4 - 11?", "What is four minus eleven?"),
        ("Take 90 - 15, which leaves 75.", "Take ninety minus fifteen, which leaves seventy-five."),
        ("Twelve remain (20 - 8).", "Twelve remain, twenty minus eight."),
        ("Write down 10 - 4.", "Write down ten dash four."),
        ("We open 9 - 5.", "We open nine to five."),
        ("Use 20 g - 30 g.", "Use twenty grams to thirty grams."),
        ("So 4! = 24.", "So four factorial equals twenty-four."),
        (
            "6 = 2·3 → 30(.2) = 6",
            "six equals two times three, thirty times, point two, equals six.",
        ),
        ("Use u*v here.", "Use u times v here."),
        ("Find Q'(t).", "Find Q prime, t."),
        ("It holds if ¬p ∨ q, and g ≃ 10.", "It holds if not p or q, and g approximately ten."),
        ("The slope is -3/7.", "The slope is minus three sevenths."),
        ("It used 2e-05 kWh.", "It used two times ten to the power of minus five kilowatt hours."),
        ("It is $\\frac{1}{2}kx^2$.", "It is one half kx squared."),
        ("It is $10^{-9} \\, F$.", "It is ten to the power of minus nine F."),
        ("The mean is $\\frac{p+q}{2}$.", "The mean is, p plus q, over two."),
        ("Run `echo $1` on *.log files.", "Run echo dollar one on star .log files."),
        ("Edit /etc/hosts on ext4.", "Edit slash E.T.C slash hosts on ext four."),
        ('Line an 8"x4" tin.', "Line an eight inches by four inches tin."),
        (">quoted words", "quoted words."),
        ("Each <p> holds a line.", "Each p holds a line."),
        ("The snow will\nease by noon.", "The snow will ease by noon."),
        (
            "It is 50F/10C.",
            "It is fifty degrees Fahrenheit slash ten degrees Celsius.",
        ),
        ("Add 200g/7oz rice.", "Add two hundred grams slash seven ounces rice."),
        ("It uses 6 L/100 km.", "It uses six liters per one hundred kilometers."),
        ("So 4A + 2g = 18.", "So four A plus two G equals eighteen."),
        ("Simplify 7y - 3y.", "Simplify seven Y minus three Y."),
        ("Supply = 12V", "Supply equals twelve volts."),
        ("It has 802.11ac radio.", "It has eight hundred and two point one one ac radio."),
        ("100s of birds", "one hundred S of birds."),
        ("Songs of the 60s & 70s.", "Songs of the sixties and seventies."),
        ("The APR is high.", "The A.P.R is high."),
        ("Let v1 = 3.", "Let V one equals three."),
        ("In 2006/7 they won.", "In two thousand and six seven they won."),
        ("Use 2.4/2.6 discs.", "Use two point four slash two point six discs."),
        ("We had (y + 3) - 5 left.", "We had, y plus three, minus five left."),
        ("Odd terms are 2n-1.", "Odd terms are two N minus one."),
        ("Then c' = 3×2.", "Then c prime equals three times two."),
        ("Open File > Export > Audio.", "Open File, Export, Audio."),
        ("Count the 1s, then retry in 1s.", "Count the one S, then retry in one second."),
        ("Take g'(x_old).", "Take g prime, x old."),
        ("Cooling 9 - 4 degrees.", "Cooling nine to four degrees."),
        ("Use pos[k] - r, then stop.", "Use pos k minus r, then stop."),
        ("If f: A → B, f = g.", "If f: A to B, f equals g."),
        (
            "We flew an Airbus 330-900 home.",
            "We flew an Airbus three hundred and thirty dash nine hundred home.",
        ),
        ("Pressure is 990 mb.", "Pressure is nine hundred and ninety mb."),
        ("She has 3 A-levels.", "She has three A-levels."),
        ("Buy M&Ms.", "Buy M and Ms."),
        ("Session ended (2+00:41).", "Session ended, two plus zero zero forty-one."),
        ("A further 12m euros went.", "A further twelve M euros went."),
        ("Add Ca²⁺ and Cl⁻ ions.", "Add Ca two plus and Cl minus ions."),
        ("news:x:13:45:spool", "news:x:thirteen forty-five:spool."),
        ("It follows NIST-800-53 now.", "It follows nist-eight hundred dash fifty-three now."),
        ("The share is (T-K)/T here.", "The share is, T minus K, slash T here."),
        ("She led the 5,000m final.", "She led the five thousand m final."),
        ("`-ss 10` skips ahead.", "dash ss ten skips ahead."),
        (
            "So $\\frac{b^{9} - 1}{4}$ is it.",
            "So, b to the power of nine minus one, over four is it.",
        ),
        ("mail:x:8:12:post", "mail:x:eight twelve:post."),
        (
            "See IEEE 802.3-2018, clause four.",
            "See ieee eight hundred and two point three dash twenty eighteen, clause four.",
        ),
        ("Logged in 09:10 - 09:10 (00:00)", "Logged in nine ten to nine ten, zero zero zero zero."),
        ("The key is aQpu7x2Lm=", "The key is aQpu seven X two Lm equals."),
        ("Steam it 10~12 minutes.", "Steam it ten to twelve minutes."),
        ("Slots 2..7 are free.", "Slots two to seven are free."),
        ("Stop once |d| > n holds.", "Stop once the absolute value of d greater than n holds."),
        ("Sizes are in 1K units.", "Sizes are in one K units."),
        (
            "Disk 1a2b3c4d-1200-345d-9abc-0123456789ab is gone.",
            "Disk one A two B three C four D, one two zero zero, three four five D, nine A B C, "
            "zero one two three four five six seven eight nine A B is gone.",
        ),
        ("It has been up 3 days, 17:21.", "It has been up three days, seventeen twenty-one."),
        ("Signal=41/70 Noise=3", "Signal equals forty-one out of seventy Noise equals three."),
        ("Loaded 300 4 times.", "Loaded three hundred, four times."),
        (
            "Zone AB120-125 is shut.",
            "Zone AB one hundred and twenty, one hundred and twenty-five is shut.",
        ),
        ("Bytes: 3A 00 1F 4C 9B", "Bytes: three A, zero zero, one F, four C, nine B."),
        (
            "Card 00-1B-2C-4F-6E-12 is up.",
            "Card zero zero, one B, two C, four F, six E, one two is up.",
        ),
        (
            "Reply from 2b01:3e12:500::17: lost",
            "Reply from two B zero one, three E one two, five zero zero, one seven: lost.",
        ),
        ("Folder k2p7x9qa is empty.", "Folder K two P seven X nine Q.A is empty."),
        ("Rates 2.0* 4.0 6.0", "Rates two point zero four point zero six point zero."),
        ("So log2(8) = 3.", "So log two, eight, equals three."),
        (
            "Saved 2021/02/03-04:05 here.",
            "Saved February third, twenty twenty-one at four oh five here.",
        ),
        ("Packed 14-Mar-19 here.", "Packed fourteen March nineteen here."),
        (
            "A 24/7 desk (2 x 12 = 24).",
            "A twenty-four seven desk, two times twelve equals twenty-four.",
        ),
        ("So 5+-2 = 3.", "So five plus minus two equals three."),
        ("Count the 1s in it.", "Count the one S in it."),
        ("Add oil (about 3 TB).", "Add oil, about three TB."),
        ("Then g″(t) = 0.", "Then g prime prime, t, equals zero."),
        ("Class 4B sings today.", "Class four B sings today."),
        ("Margin = price-cost", "Margin equals price dash cost."),
        ("Melt 3 TB lard.", "Melt three TB lard."),
        ("Fit a 4 TB drive.", "Fit a four terabyte drive."),
        ("The trip is 35 m today.", "The trip is thirty-five m today."),
        ("It stands 4 m from the wall.", "It stands four meters from the wall."),
        ("The bus is 6m away.", "The bus is six M away."),
        ("School run 4p", "School run four P."),
        ("Closed since 5/9.", "Closed since five slash nine."),
        ("Skip ahead at 0:20.", "Skip ahead at zero twenty."),
        ("Park on Birch St. Paul will meet you.", "Park on Birch Street Paul will meet you."),
        ("Sift 2 - 1/4 cups.", "Sift two dash one quarter cups."),
        ("Moths see well [2, p. 31].", "Moths see well."),
        ("It needs Python 3.9-3.11.", "It needs Python three point nine to three point eleven."),
        ("Try tar -xf or tar --help.", "Try tar dash xf or tar dash dash help."),
        (
            "So 9 - (4 + 1) = 4.",
            "So nine minus open bracket four plus one close bracket equals four.",
        ),
        ("So k = [1 + 2] * 5.", "So k equals open bracket one plus two close bracket times five."),
        ("Take 2^(n + 1).", "Take two to the power of open bracket n plus one close bracket."),
        ("Her seat was 21F.", "Her seat was twenty-one F."),
        ("Buy a 16:10 tablet.", "Buy a sixteen ten tablet."),
        ("Track 02:05 / 13:40", "Track two oh five slash thirteen forty."),
        ("Stopped at 00:20 of 04:00.", "Stopped at twenty seconds of four minutes."),
        (
            "The light in the upstairs hallway is now switched on\nDoor locked",
            "The light in the upstairs hallway is now switched on. Door locked.",
        ),
    ],
)
def test_reading(text, expected):
    assert said(text) == expected


def test_literal_mode_reads_ordinals_and_keeps_indices():
    assert said("1st and 2nd", literal=True) == "first and second."
    assert "twelve" in said("items[12]", literal=True)


def test_a_danish_decimal_is_a_time_only_if_something_says_clock():
    assert said("Temperaturen er 21.45.", "da") == "Temperaturen er enogtyve komma femogfyrre."
    assert said("Butikken lukker 21.45.", "da") == "Butikken lukker enogtyve femogfyrre."
