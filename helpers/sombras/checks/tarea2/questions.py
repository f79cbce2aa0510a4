"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_new_digits",
        hints=(
            "Dos puntos solo se pueden comparar si se miden con los mismos ejes y el mismo origen.",
            "Para cada opción, pregúntate dónde quedaría el centro de los veinte sietes.",
            "Uno de los sietes es idéntico a una de las 1500 imágenes. ¿Con qué opción cae seguro "
            "justo encima de ella?",
        ),
        lesson="03_pca_como_herramienta",
        section="Datos nuevos",
    ),
    Question(
        "question_proline",
        hints=(
            "Mira cuánto pesa la prolina en la primera componente, que tiene longitud 1.",
            "¿Qué recibe `pca_svd`? ¿Puede saber de qué variedad es cada vino?",
            "Imagina que anotas el alcohol con números un millón de veces mayores. Los vinos son "
            "los mismos: ¿lo sería la primera componente?",
        ),
        lesson="04_cuantas_componentes",
        section="Cuando una columna manda",
    ),
    Question(
        "question_two_rules",
        hints=(
            "¿Quién eligió el 95 %? ¿Qué k habría salido con el 80 %?",
            "¿Cuántas de las 13 medidas hacen falta para calcular una sola coordenada?",
            "Repasa qué reciben tus dos funciones, y qué no llegan a ver nunca.",
        ),
        lesson="04_cuantas_componentes",
        section="Elegir k con el codo",
    ),
)
