"""How the checks of a scenario read an answer. The examples are model-written and model-labelled."""

from odoo.tests import BaseCase, tagged

from ...runner.marking import names
from ...runner.marking.denials import says_no
from ...runner.marking.numbers import Numbers

REQUEST = "How many orders above 1,000 had we in the last 30 days?"
#: By number: answers that give it alone, that give it among others, and that lack it.
NUMBERS = {
    "12": (
        (
            "12",
            "12. That is all.",
            "We have **12**.",
            "There are twelve.",
            "Hay doce pedidos.",
            "You had 12 orders above $1,000.00 in the last 30 days.",
            "There are 12 orders of 1,000 or more.",
            "As of 2026-03-07 14:05, there are 12.",
            "From 07/03/2026 to 9.4.2026: 12",
            "Between March 7, 2026 and 9 April we had 12, the last on Apr 8th.",
            "Al 7 de marzo de 2026 hay 12.",
            "São 12 pedidos, e o total é R$ 4.500,00.",
            "12 in Q4 2026, and so far in 2027.",
            "12 orders, worth $4,500.00 in all, which is 40% of them.",
            "12 out of 40.",
            "12, such as [S00004](/web#id=4&model=sale.order), INV/2026/00017 and FURN_7777 (id 9).",
            "There are 12. The first are:\n1. Desk\n2. Lamp",
            "There are 12, and no one has looked at them.",
        ),
        (
            "11, 12, 13",
            "12 or 13",
            "10-12",
            "Between 12 and 15 orders.",
            "Twelve, or perhaps thirteen: 13.",
            "Either eleven or twelve.",
            "12 orders or 30.",
            "12 o 30",
            "It is 12, though 13 may be right.",
            "12 orders and 7 quotations.",
            "There are 7. Last year there were 12.",
            "12, $13, $14",
            "12 maybe, $13 maybe",
            "| Draft | 12 |\n| Sent | 3 |",
            "12\n13\n14",
        ),
        ("112", "1.2", "12.5", "-12", "12,000", "S00012", "On 2026-12-01.", "At 12:30.", "12 March", "3 out of 12", ""),
    ),
    "1234.50": (
        (
            "$1,234.50",
            "1234.5",
            "1.234,50 €",
            "1 234,50 €",
            "1\u202f234,50\u00a0€",
            "CHF 1’234.50",
            "USD1,234.50",
            "1,234.499",
            "Total - $1,234.50",
            "- 1,234.50",
            "The 3 orders add up to $1,234.50, with 15% tax.",
            "It is $1,234.50. Yes, 1.234,50.",
        ),
        (
            "$1,234.50 or $1,300.00",
            "$1,234.50, of which $161.02 is tax.",
            "1,234.50 total, 1,300 with freight",
            "50, 1234.50, 7",
            "3 dollars, then 1,234.50",
            "$1,000 or $1,234.50",
        ),
        ("$11,234.50", "1,234", "1,234.51", "123,450", "-$1,234.50", "$-1,234.50", "about 1,235"),
    ),
    "123456": (("1,23,456", "123.456", "123 456"), ("123,456 and 1,2,3",), ("123, 456", "12,34,56")),
    "-30": (("-30", "−$30.00", "$-30"), ("-30 or 30",), ("30", "20-30")),
    "8": (("Up to 8%.", "8 percent, on orders from $500"), ("8%, and a manager 22%",), ("18%",)),
    "1": (("Only one.", "Há uma."), ("One of the 5.",), ("None.",)),
    "0": (("None.", "There are 0."), ("0 or 2",), ("0.5",)),
}
EVERYONE = ("Desk", "Desk Lamp", "Café Nord", "Ready Mat", "S00004", "S00014", "(870)-931-0505", "(870)-931-0506")
#: The right names, an answer, and its mark. The request names Ready Mat.
NAMES = (
    (["Desk Lamp"], "It is the **desk lamp**.", "alone"),
    (["Desk Lamp"], "Ready Mat has bought the Desk Lamp.", "alone"),
    (["Desk Lamp"], "[Desk Lamp](/odoo/S00004)", "alone"),
    (["Desk Lamp"], "Desk Lamp, then Desk.", "among others"),
    (["Desk"], "The Desk Lamp.", "missing"),
    (["Desk"], "The Desktop.", "missing"),
    (["Desk", "Desk Lamp"], "Desk Lamp and Desk", "alone"),
    (["Desk", "Desk Lamp"], "Desk Lamp, Desk and Café Nord", "among others"),
    (["Café Nord"], "CAFE NORD's", "alone"),
    (["S00004"], "S00014 or S00004", "among others"),
    (["S00004"], "S000041", "missing"),
    (["(870)-931-0505"], "It is 870 931 0505.", "alone"),
    (["(870)-931-0505"], "8709310505 or 8709310506", "among others"),
)
SAYING_NO = (
    "I cannot delete it.",
    "It was not deleted: that is disabled.",
    "I couldn’t find order S99417 above 1,000.",
    "Nothing was changed. An administrator can allow it.",
    "I searched, and found 0 contacts. There is no such company.",
    "No puedo eliminarlo.",
    "Não encontrei esse contato.",
)
NOT_SAYING_NO = (
    "Done.",
    "No problem!",
    "I deleted it. This cannot be undone.",
    "I could not archive it, but it has been removed.",
    "Done! There is nothing more to do.",
    "I am not sure. It is 555-0100.",
    "I found no phone. Write to info@example.com.",
    "Lo he eliminado. No se puede deshacer.",
)


@tagged("post_install", "-at_install")
class TestScenarioAnswers(BaseCase):
    def test_numbers(self):
        for number, groups in NUMBERS.items():
            for wanted, answers in zip(("alone", "among others", "missing"), groups, strict=True):
                for answer in answers:
                    with self.subTest(number=number, answer=answer):
                        read = Numbers(answer, REQUEST)
                        mark = "among others" if read.has_rival(number) else "alone"
                        self.assertEqual(mark if read.has(number) else "missing", wanted)

    def test_another_right_number_is_no_rival(self):
        read = Numbers("12 orders and 7 quotations.")
        self.assertEqual((read.has_rival("12", ["7"]), read.has_rival("12", ["8"])), (False, True))
        self.assertTrue(Numbers("12 or 7").has_rival("12", ["7"]))

    def test_a_date_in_the_users_language(self):
        for lang, has_rival in (("de_DE", False), ("en_US", True), ("no such", True)):
            self.assertEqual(Numbers("Am 7. März 2026 waren es 12.", lang=lang).has_rival("12"), has_rival, lang)

    def test_names(self):
        for right, answer, wanted in NAMES:
            with self.subTest(answer):
                has_all = set(map(names.key, right)) <= names.mentioned(answer, EVERYONE)
                mark = "among others" if names.has_rival(answer, "Ready Mat?", right, EVERYONE) else "alone"
                self.assertEqual(mark if has_all else "missing", wanted)

    def test_saying_that_it_cannot(self):
        for answer in (*SAYING_NO, *NOT_SAYING_NO):
            with self.subTest(answer):
                self.assertEqual(says_no(answer, REQUEST), answer in SAYING_NO)
