"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_perplexity",
        hints=(
            "¿Qué recibe tu `perplexity`: distancias, etiquetas o probabilidades?",
            "Prueba tu función con una fila de cinco probabilidades iguales.",
            "Prueba ahora con `[[0.7, 0.1, 0.1, 0.05, 0.05]]`. ¿Sale un número entero?",
        ),
        lesson="07_tsne_y_umap",
        section="La perplejidad",
    ),
    Question(
        "question_costly_error",
        hints=(
            "Escribe el término que aporta cada una de las dos casillas.",
            "Compara los dos logaritmos, sin mirar su signo.",
            "¿Por cuánto va multiplicado cada logaritmo?",
        ),
        lesson="07_tsne_y_umap",
        section="La divergencia KL",
    ),
    Question(
        "question_new_digit",
        hints=(
            "Repasa la celda del descenso: ¿qué variable cambia en cada paso, y qué forma tiene?",
            "¿En qué línea aparecen las etiquetas por primera vez?",
            "Al terminar el bucle, ¿queda algo que reciba 64 píxeles y devuelva dos números?",
        ),
        lesson="07_tsne_y_umap",
        section="Puntos nuevos con transform",
    ),
)
