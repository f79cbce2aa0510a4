"""Downloads and sheets as Moodle and Canvas write them, for synthetic students."""

import csv
import io
import zipfile
from dataclasses import dataclass

MOODLE_HEADINGS = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "es": "Identificador,Nombre completo,Dirección de correo,Estado,Calificación,"
    "Calificación máxima,La calificación puede ser cambiada,Última modificación (entrega),"
    "Última modificación (calificación),Comentarios de retroalimentación",
}
MOODLE_GRADE = 4
CANVAS_GRADE = {"tarea1": 6, "tarea2": 7}


@dataclass(frozen=True)
class Student:
    index: int
    first: str
    last: str = "Sintética"

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"sintetica{self.index}@example.org"

    @property
    def user_id(self):
        return 7000 + self.index

    def participant(self, assignment):
        """Moodle's number. The order turns round from one assignment to the next."""
        week = int(assignment[-1])
        return 1000 * week + (self.index if week % 2 else 500 - self.index)

    def moodle_path(self, assignment, file=None):
        folder = f"{self.name}_{self.participant(assignment)}_assignsubmission_file"
        return f"{folder}/{file or assignment + '.ipynb'}"

    def canvas_path(self, attachment, file="tarea1.ipynb", late=False):
        run_together = "".join(filter(str.isalnum, self.last + self.first)).lower()
        return f"{run_together}{'_LATE' * late}_{self.user_id}_{attachment}_{file}"


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def moodle_rows(students, assignment, language="en", top="10.00"):
    label, status, yes = {
        "en": ("Participant ", "Submitted for grading", "Yes"),
        "es": ("Participante", "Enviado para calificar", "Sí"),
    }[language]
    when, remark = "Monday, 2 March 2026, 9:15 AM", 'Dijo "hola";\nen dos líneas'
    return [MOODLE_HEADINGS[language].split(",")] + [
        [f"{label}{s.participant(assignment)}", s.name, s.email, status, "", top, yes]
        + [when, "-", remark]
        for s in students
    ]


def canvas_rows(students, tops=("100.00", "5.00")):
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Tarea 10 (90)"]
    headings += ["Tarea 1: de la sombra a PCA (91)", "Tarea 2 (92)", "Tarea 1 Current Score"]
    return [
        headings,
        [*[""] * 6, "Manual Posting", "", ""],
        ["    Points Possible", *[""] * 4, "7", *tops, "(read only)"],
        *(
            [f"{s.last}, {s.first}", str(s.user_id), f"00{s.index}", f"login{s.index}", "A"]
            + ["6", "", "", "85"]
            for s in students
        ),
    ]


def csv_bytes(rows, encoding="utf-8", **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue().encode(encoding)


def read_rows(path, encoding="utf-8-sig", **dialect):
    with path.open(encoding=encoding, newline="") as stream:
        return list(csv.reader(stream, **dialect))
