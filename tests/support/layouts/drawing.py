"""Lays a bill out as a PDF, with every choice of place, wording and format made by a seed."""

import io
import random
import textwrap
from datetime import timedelta

from reportlab.pdfgen.canvas import Canvas

from tests.support.layouts.wording import wordings

LEFT, MIDDLE, RIGHT, HEIGHT = 40, 320, 555, 842
_FONTS = [("Helvetica", "Helvetica-Bold")] * 3 + [("Times-Roman", "Times-Bold"), ("Courier", "Courier-Bold")]
_ACCOUNT_NAMES = {20: "CCI", 18: "CLABE", 22: "CBU"}


def draw(bill, seed=None, **words):
    """`words` override the wording, as in `number="Expediente"`."""
    return _Drawing(bill, random.Random(f"layout {bill.seed if seed is None else seed}"), words).pdf()


class _Drawing:
    def __init__(self, bill, chance, words):
        self.bill, self.chance, self.words = bill, chance, words
        self.font, self.bold = chance.choice(_FONTS)
        self.size = 7.5 if self.font == "Courier" else chance.choice([8, 8.5, 9])
        self.leading = self.size * chance.choice([1.25, 1.45, 1.8])
        self.colon, self.upper = chance.choice([":", ":", ""]), chance.random() < 0.2
        self.sign = chance.choice(bill.country.signs.split("|"))
        self.sign_first = self.sign not in ("€", "EUR") or chance.random() < 0.2
        comma = bill.country.decimal_mark == "," and bill.language != "en"
        self.marks = (chance.choice([".", ".", " ", ""]), ",") if comma else (chance.choice([",", ",", ""]), ".")
        self.date_style = chance.randrange(6)
        self.id_label = chance.choice(bill.country.id_labels.split("|"))
        self.id_in_footer = chance.random() < 0.25
        self.negative = bill.kind == "credit_note" and chance.random() < 0.4
        self.y = 50

    def pdf(self):
        output = io.BytesIO()
        self.canvas = Canvas(output, pagesize=(595, HEIGHT), invariant=True)
        self.heading()
        self.table()
        self.totals()
        self.payment()
        self.footer()
        self.canvas.save()
        return output.getvalue()

    def word(self, name, **values):
        if name not in self.words:
            self.words[name] = self.chance.choice(wordings(self.bill.language, name) or [""])
        text = self.words[name].format(tax=self.bill.country.tax, **values)
        return text.upper() if self.upper else text

    def put(self, x, y, text, align="left", bold=False, size=None):
        self.canvas.setFont(self.bold if bold else self.font, size or self.size)
        draw = {"left": self.canvas.drawString, "right": self.canvas.drawRightString}
        draw.get(align, self.canvas.drawCentredString)(x, HEIGHT - y, text)

    def width(self, text):
        return self.canvas.stringWidth(text, self.bold, self.size)

    def number(self, value, places=None):
        text = f"{value.normalize():,f}" if places is None else f"{value:,.{places}f}"
        return text.translate({ord(","): self.marks[0], ord("."): self.marks[1]})

    def money(self, value, signed=True, turn=True):
        value = -value if self.negative and turn else value
        whole = self.bill.country.currency == "CLP"
        text = self.number(value, 0 if whole else max(2, -value.normalize().as_tuple().exponent))
        if not signed:
            return text
        return f"{self.sign}{'' if self.sign in '$£' else ' '}{text}" if self.sign_first else f"{text} {self.sign}"

    def day(self, days=0):
        day = self.bill.issued + timedelta(days)
        month = wordings(self.bill.language, "months")[0].split()[day.month - 1]
        if self.bill.country.currency == "USD":
            return [f"{day:%m/%d/%Y}", f"{month} {day.day}, {day.year}", f"{day.month}/{day.day}/{day:%y}"][
                self.date_style % 3
            ]
        long = (
            f"{day.day} de {month} de {day.year}"
            if self.bill.language in ("es", "pt")
            else f"{day.day} {month} {day.year}"
        )
        return [f"{day:%d/%m/%Y}", f"{day:%d.%m.%Y}", f"{day}", long, f"{day:%d-%m-%y}", f"{day:%d/%m/%Y}"][
            self.date_style
        ]

    def heading(self):
        bill, chance = self.bill, self.chance
        fields = [(self.word("date"), self.day()), (self.word("due"), self.day(30))]
        fields += [(self.word("other_date"), self.day(-4)), (self.word("other"), str(chance.randrange(1000, 99999)))][
            : chance.randrange(3)
        ]
        fields += [(self.word("order"), bill.order), (self.word("credited"), bill.credited)]
        fields += [(self.word("currency"), bill.country.currency)] * (chance.random() < 0.25)
        if chance.random() < 0.3:
            chance.shuffle(fields)
        style = chance.choice(["letterhead", "letterhead", "stamp", "columns", "buyer first", "centred", "titled"])
        title = self.word(bill.kind)
        if style not in ("stamp", "titled"):
            fields.insert(0, (self.word("number"), bill.number))
        fields = [(label, value) for label, value in fields if label and value]
        if style == "stamp":  # the box that Peru and Chile prescribe
            self.id_in_footer = False
            self.block(LEFT, 50, [bill.vendor.name, bill.country.address], large=True)
            self.canvas.rect(365, HEIGHT - 105, 195, 72)
            for row, text in enumerate(
                [f"{self.id_label} {bill.vendor.tax_id}", title, chance.choice(["N° ", "Nro. ", ""]) + bill.number]
            ):
                self.put(462, 52 + 20 * row, text, "centre", bold=True, size=10)
            self.y = 130
        elif style in ("columns", "buyer first", "titled"):
            self.put(
                LEFT,
                55,
                f"{title} {chance.choice(['', 'Nº ', '#'])}{bill.number}" if style == "titled" else title,
                bold=True,
                size=16,
            )
            places = (MIDDLE, LEFT) if style == "buyer first" else (LEFT, MIDDLE)
            ends = (
                self.block(places[0], 90, [self.word("vendor") * (chance.random() < 0.7), *self.vendor_lines()]),
                self.buyer(places[1], 90),
            )
            self.y = max(ends) + 14
        elif style == "centred":
            self.y = self.block(297, 45, self.vendor_lines(), "centre", large=True) + 26
            self.put(297, self.y - 10, title, "centre", bold=True, size=13)
            self.y += 14
        else:
            mirrored = chance.random() < 0.3
            self.y = (
                self.block(
                    RIGHT if mirrored else LEFT, 50, self.vendor_lines(), "right" if mirrored else "left", large=True
                )
                + 22
            )
            self.put(LEFT if mirrored else RIGHT, 50, title, "left" if mirrored else "right", bold=True, size=14)
        top, buyer_left = self.y, chance.random() < 0.6
        if style in ("stamp", "letterhead", "centred"):
            self.y = self.buyer(LEFT if buyer_left else MIDDLE, top) + 10
        else:
            buyer_left = False
        self.y = max(self.y, self.fields(fields, MIDDLE if buyer_left else LEFT, top)) + 18

    def vendor_lines(self):
        lines = [self.bill.country.address, "Tel. 555 010 422"]
        if not self.id_in_footer:
            lines.insert(self.chance.randrange(3), f"{self.id_label}{self.colon} {self.bill.vendor.tax_id}")
        return [self.bill.vendor.name, *lines]

    def buyer(self, x, y):
        buyer, label = self.bill.buyer, self.word("buyer")
        rest = self.chance.sample([f"{self.id_label}{self.colon} {buyer.tax_id}", self.bill.country.address], 2)
        inline = self.chance.random() < 0.3
        return self.block(
            x, y, [f"{label}: {buyer.name}", *rest] if inline else [label + self.colon, buyer.name, *rest]
        )

    def block(self, x, y, lines, align="left", large=False):
        for row, text in enumerate(filter(None, lines)):
            self.put(x, y, text, align, bold=row == 0, size=11.5 if large and row == 0 else None)
            y += self.leading + 3 * (large and row == 0)
        return y

    def fields(self, fields, x, y):
        style = self.chance.choice(["beside", "far", "inline", "grid", "above", "run"])
        if style == "grid":
            across = self.chance.choice([3, 4])
            centred, step = self.chance.random() < 0.5, (RIGHT - LEFT) / across
            for index, (label, value) in enumerate(fields):
                left, top = LEFT + step * (index % across), self.y + 8 + (index // across) * 3 * self.leading
                self.canvas.rect(left, HEIGHT - top - 1.6 * self.leading, step, 2.6 * self.leading)
                for row, text in enumerate((label, value)):
                    self.put(
                        left + (step / 2 if centred else 3),
                        top + row * self.leading,
                        text,
                        "centre" if centred else "left",
                        bold=not row,
                    )
            return top + 2 * self.leading
        if style == "run":
            parts = [f"{label}: {value}" for label, value in fields]
            return self.block(
                LEFT, self.y + 6, ["  |  ".join(parts[start : start + 2]) for start in range(0, len(parts), 2)]
            )
        for label, value in fields:
            self.put(x, y, f"{label}{self.colon} {value}" if style == "inline" else label + self.colon, bold=True)
            if style == "above":
                self.put(x, y := y + self.leading, value)
                y += 4
            elif style != "inline":
                self.put(x + (235 if style == "far" else 135), y, value, "right" if style == "far" else "left")
            y += self.leading
        return y

    def columns(self):
        bill, chance = self.bill, self.chance
        names = chance.choice(
            [
                "code description quantity price",
                "quantity code description price",
                "description code quantity price",
                "code description price quantity",
            ]
        ).split()
        if chance.random() < 0.4 or not self.word("code"):
            names.remove("code")
        if chance.random() < 0.25 and self.word("unit"):
            names.insert(names.index("quantity") + 1, "unit")
        names[:0] = ["position"] * bool(chance.random() < 0.25 and self.word("position"))
        names += ["line_discount"] * any(row.discount for row in bill.rows)
        names += ["rate"] * bool(len(bill.taxes) > 1 or (chance.random() < 0.2 and self.word("rate")))
        return [*names, "amount"]

    def table(self):
        bill, chance = self.bill, self.chance
        names, signed, percent = self.columns(), chance.random() < 0.25, chance.choice(["%", " %", ""])
        places = chance.choice([None, None, 2, 3])
        cells = [
            {
                "position": str(index), "code": row.code, "description": row.description, "unit": "UND",
                "quantity": self.number(-row.quantity if self.negative else row.quantity, places),
                "price": self.money(row.price, signed, turn=False),
                "line_discount": self.number(row.discount) + percent,
                "rate": self.number(row.rate) + percent, "amount": self.money(row.amount, signed),
            }
            for index, row in enumerate(bill.rows, 1)
        ]  # fmt: skip
        stacked = chance.random() < 0.25 or len(names) > 6
        heads = {
            name: self.word(name).rsplit(" ", 1) if stacked and name != "description" else [self.word(name)]
            for name in names
        }
        widths = {
            name: max(map(self.width, [*heads[name], *(row[name] for row in cells)])) + chance.choice([9, 16])
            for name in names
        }
        widths["description"] = max(70, RIGHT - LEFT - sum(widths.values()) + widths["description"])
        lefts = {name: LEFT + sum(widths[other] for other in names[:index]) for index, name in enumerate(names)}
        head_align, numbers_align = (
            chance.choice([None, None, "centre", "left"]),
            chance.choice(["right"] * 4 + ["left", "centre"]),
        )
        valign, padding = chance.choice([0, 0, 0.5]), chance.choice([1, 4, 7])

        def cell(name, y, text, align=None, bold=False):
            align = align or ("left" if name in ("code", "description", "unit", "position") else numbers_align)
            self.put(
                lefts[name] + {"left": 0, "centre": (widths[name] - 6) / 2, "right": widths[name] - 6}[align],
                y,
                text,
                align,
                bold,
            )

        def head():
            self.canvas.rect(
                LEFT - 3,
                HEIGHT - self.y - self.size * (0.4 + 1.15 * stacked),
                RIGHT - LEFT + 9,
                self.size * (1.5 + 1.15 * stacked),
                fill=dark,
            )
            self.canvas.setFillGray(dark)
            for name in names:
                for row, text in enumerate(heads[name]):
                    cell(name, self.y + row * self.size * 1.15, text, head_align, bold=True)
            self.canvas.setFillGray(0)
            self.y += self.size * 1.15 * stacked + self.leading + 5

        dark, carries, repeats = (
            chance.random() < 0.3,
            chance.random() < 0.5 and self.word("carried"),
            chance.random() < 0.8,
        )
        head()
        for index, row in enumerate(cells):
            if self.y > 750:
                carried = self.money(sum(earlier.amount for earlier in bill.rows[:index]))
                self.put(RIGHT, self.y + 6, f"{carries}   {carried}" * bool(carries), "right")
                self.new_page()
                if repeats:
                    head()
            wrapped = textwrap.wrap(
                row["description"],
                int((widths["description"] - 8) / self.size / (0.6 if self.font == "Courier" else 0.5)),
            )
            for line, text in enumerate(wrapped):
                cell("description", self.y + line * self.size * 1.15, text)
            for name in set(names) - {"description"}:
                cell(name, self.y + valign * (len(wrapped) - 1) * self.size * 1.15, row[name])
            self.y += len(wrapped) * self.size * 1.15 + padding + 1

    def totals(self):
        bill, chance = self.bill, self.chance
        if self.y > 660:
            self.new_page()
        self.y = max(self.y + 12, chance.choice([0, 0, 600]))
        rows = [(self.word("subtotal"), bill.subtotal)] * bool(bill.discount or bill.charge)
        rows += [(self.word("discount"), bill.discount * chance.choice([1, -1])), (self.word("charge"), bill.charge)]
        rows += [(self.word("net"), bill.net)]
        if len(bill.taxes) > 1 and (
            chance.random() < 0.5
            or "{rate}" not in self.words.setdefault("tax", chance.choice(wordings(bill.language, "tax")))
        ):
            self.breakdown()
            rows.append((bill.country.tax, bill.tax))
        else:
            rows += [(self.word("tax", rate=self.number(rate)), amount) for rate, _, amount in bill.taxes]
        rows += [(self.word("withholding", rate=15), bill.withholding * chance.choice([1, -1]))]
        rows += [
            (self.word("total") if not bill.prepaid else "Total", bill.total),
            (self.word("prepaid"), bill.prepaid),
        ]
        rows += [(self.word("payable"), bill.total - bill.prepaid)] * bool(bill.prepaid)
        rows = [(label, value) for label, value in rows if value]
        style = chance.choice(["rows", "rows", "rows", "tight", "left", "columns"])
        for index, (label, value) in enumerate(rows):
            text = self.money(value)
            if style == "columns":
                middle = LEFT + (RIGHT - LEFT) * (index + 0.5) / len(rows)
                self.put(middle, self.y, label, "centre", bold=True)
                self.put(middle, self.y + self.leading + 2, text, "centre")
            elif style == "tight":
                self.put(RIGHT, self.y, f"{label}: {text}", "right")
            else:
                self.put(LEFT if style == "left" else 345, self.y, label + self.colon, bold=value == bill.total)
                self.put(RIGHT, self.y, text, "right")
            self.y += (self.leading + 2) * (style != "columns")
        self.y += 3 * self.leading

    def breakdown(self):
        rows = [
            (self.money(base, False), f"{self.number(rate)}%", self.money(amount, False))
            for rate, base, amount in self.bill.taxes
        ]
        for row in [self.word("breakdown").split(";"), *rows]:
            for column, text in enumerate(row):
                self.put(LEFT + 80 * (column + 1), self.y, text, "right")
            self.y += self.leading
        self.y += 8

    def payment(self):
        account, chance = self.bill.account, self.chance
        lines = [chance.choice(wordings(self.bill.language, "notes") or [""])]
        if account:
            name = _ACCOUNT_NAMES[len(account)] if account.isdigit() else "IBAN"
            groups = (
                [account[:3], account[3:6], account[6:-2], account[-2:]]
                if account.isdigit()
                else textwrap.wrap(account, 4)
            )
            printed = chance.choice(
                [account, " ".join(groups), "-".join(groups) if account.isdigit() else " ".join(groups)]
            )
            lines += chance.choice(
                [
                    [f"{name}: {printed}"],
                    [f"{self.word('pay')} {printed}"],
                    [self.word("pay"), f"{name} {printed}  BIC BSCHESMM"],
                    [name, printed],
                ]
            )
        self.block(LEFT, self.y, lines)

    def footer(self):
        vendor = self.bill.vendor
        if self.id_in_footer:
            self.put(
                297,
                815,
                f"{vendor.name} · {self.id_label} {vendor.tax_id} · {self.bill.country.address}",
                "centre",
                size=7,
            )
        self.put(RIGHT, 828, f"{self.canvas.getPageNumber()}", "right", size=7)

    def new_page(self):
        self.footer()
        self.canvas.showPage()
        self.y = 60
