"""A simulated laboratory's files: a workbook of HGVS names, and a VCF as VEP annotates it."""

import random
from dataclasses import dataclass

from openpyxl import Workbook

GENES = 12
VCF_HEADER = """##fileformat=VCFv4.2
##INFO=<ID=CSQ,Number=.,Type=String,Description="Consequence annotations from Ensembl VEP. \
Format: Allele|Consequence|SYMBOL|Feature|HGVSc|HGVSp|MANE_SELECT|REVEL">
#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO
"""
CODES = {5: "PS2 PS3 PM2", 4: "PS3 PM2 PP4", 3: "PM1 PM2 PP4 PP3", 2: "BS1 BP5", 1: "BS1 BS2"}


@dataclass
class Variant:
    gene: int
    residue: int
    grade: int
    revel: float
    clinic: str

    @property
    def c(self):
        return f"c.{3 * self.residue - 2}G>A"

    @property
    def p(self):
        return f"Ala{self.residue}Thr"


def variants():
    """160 pathogenic, 160 benign and 80 uncertain. Each class has a quarter from the cardiac clinic."""
    dice = random.Random(15)
    made = []
    for number in range(400):
        grade = 1 + number % 5
        middle = {1: 0.15, 2: 0.25, 3: 0.6, 4: 0.75, 5: 0.85}[grade]
        revel = round(min(max(dice.gauss(middle, 0.15), 0.001), 0.999), 3)
        clinic = "Cardiac" if number % 4 == 0 else "Renal"
        made.append(Variant(1 + number % GENES, 10 + number, grade, revel, clinic))
    return made


def workbook(path):
    book = Workbook()
    book.active.title = "Variants"
    book.active.append(["Simulated classifications"])
    book.active.append(["Gene", "Transcript", "HGVS c.", "HGVS p.", "Class", "ACMG codes", "Clinic"])
    for it in variants():
        names = [f"SIM{it.gene}", f"NM_{it.gene:06}.3", it.c, f"p.({it.p})"]
        book.active.append([*names, it.grade, CODES[it.grade], it.clinic])
    book.save(path)
    return path


def vcf(path, score=lambda variant: variant.revel):
    lines = [VCF_HEADER]
    for it in variants():
        transcript = f"ENST{it.gene:011}"
        names = f"{transcript}|{transcript}.5:{it.c}|ENSP{it.gene:011}.2:p.{it.p}|NM_{it.gene:06}.3"
        annotation = f"A|missense_variant|SIM{it.gene}|{names}|{score(it)}"
        lines.append(f"1\t{1000 * it.residue}\t.\tG\tA\t.\tPASS\tCSQ={annotation}\n")
    path.write_text("".join(lines))
    return path


def table(path, rows=4):
    """Every other variant is pathogenic, and REVEL calls them all right."""
    sides = ["Pathogenic,0.9", "Benign,0.1"]
    lines = (f"1,{100 + row},A,G,{sides[row % 2]}\n" for row in range(rows))
    path.write_text("chrom,pos,ref,alt,classification,REVEL\n" + "".join(lines))
    return path


def config(path, data, more=""):
    """For a `table`. `more` ends the dataset."""
    path.write_text(f"""[[predictor]]
name = "REVEL"
column = "REVEL"
pathogenic = ">= 0.5"

[[dataset]]
name = "ours"
path = '{data}'
simulated = true
label = "classification"
variant = {{ chrom = "chrom", pos = "pos", ref = "ref", alt = "alt" }}
{more}""")
    return path


def sheets(path, **rows_by_sheet):
    book = Workbook()
    book.remove(book.active)
    for name, rows in rows_by_sheet.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
