"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_suspects",
        hints=(
            "¿Por qué número ordena `find_anomalies` las fotos? ¿Qué compara ese número?",
            "Si las 40 fotos estuvieran intactas y pidieras cinco, ¿cuántas devolvería?",
            "En el ejemplo del ejercicio 3, mira qué error tiene el punto (50, 1).",
        ),
        lesson="05_eigencaras",
        section="Detectar anomalías",
    ),
    Question(
        "question_album",
        hints=(
            "De las tres cosas que se guardan, ¿cuáles crecen al añadir una foto?",
            "Por muchas fotos que haya, ¿cuántos números ocupa cada una como mínimo?",
            "Tu `compression_ratio` puede responder: pruébala con álbumes cada vez mayores.",
        ),
        lesson="05_eigencaras",
        section="Cuánto se ahorra de verdad",
    ),
    Question(
        "question_shortcut",
        hints=(
            "La validación imita la llegada de imágenes que nadie ha visto todavía.",
            "Haz una lista de todo lo que se aprende de los datos, no solo el clasificador.",
            "Si cambiaras una imagen de prueba por otra muy rara, ¿se moverían las coordenadas de "
            "las de entrenamiento? Respóndelo para tu función y para el atajo.",
        ),
        lesson="06_mnist",
        section="Fugas de información",
    ),
)
