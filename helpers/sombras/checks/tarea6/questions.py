"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_gamma",
        hints=(
            "Cada fila y cada columna de `K` es una imagen. ¿Qué dice una casilla blanca?",
            "En el tercer cuadro, ¿se parece un cero más a otro cero que a un dos?",
            "Si barajaras las 90 imágenes, ¿cambiaría ese cuadro?",
        ),
        lesson="09_kernel_pca",
        section="Elegir gamma",
    ),
    Question(
        "question_linear_kernel",
        hints=(
            "Con el producto punto de siempre, ¿en qué se transforma cada punto?",
            "¿Qué forma tiene `K`, y cuántos de sus valores propios pueden ser positivos?",
            "Puedes probarlo en una celda nueva, con `kernels` y tu `kernel_pca`.",
        ),
        lesson="09_kernel_pca",
        section="Cuatro kernels",
    ),
    Question(
        "question_kernel_memory",
        hints=(
            "Mira los cuatro argumentos de `project_kernel`: ¿cuál no has guardado?",
            "Busca en la celda anterior la línea que lo calcula.",
            "De lo que usa esa línea, ¿qué tendrás mañana y qué no?",
        ),
        lesson="09_kernel_pca",
        section="Proyectar puntos nuevos",
    ),
)
