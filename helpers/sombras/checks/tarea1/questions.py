"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_turning",
        hints=(
            "Mira la columna de las sumas en la tabla de las flores.",
            "Al girar la recta, ¿se mueve algún punto de la nube?",
            "Si dos cantidades suman siempre lo mismo y una sube 0,5, ¿qué hace la otra?",
        ),
        lesson="01_la_sombra",
        section="Pitágoras",
    ),
    Question(
        "question_share",
        hints=(
            "Recuerda cómo calculaste `ratios`: ¿qué divides entre qué?",
            "¿Ha recibido tu `pca` las etiquetas de los dígitos en algún momento?",
            "Cada componente tiene 64 números. ¿Cuántos píxeles intervienen en una coordenada?",
        ),
        lesson="02_covarianza_y_pca",
        section="PCA desde cero",
    ),
    Question(
        "question_mirror",
        hints=(
            "Una componente señala una recta. ¿Cuántos vectores de longitud 1 hay sobre ella?",
            "Si `C @ v` es `λ * v`, ¿cuánto vale `C @ (-v)`?",
            "Piensa qué les pasa a las distancias y a las varianzas al mirarlas en un espejo.",
        ),
        lesson="02_covarianza_y_pca",
        section="Vectores propios",
    ),
)
