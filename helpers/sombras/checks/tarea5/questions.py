"""The multiple-choice questions."""

from sombras.checks.exercise import Question

QUESTIONS = (
    Question(
        "question_two_scores",
        hints=(
            "Mira cómo se construye el mapa con trampa: ¿qué datos usa?",
            "¿Cuál de tus dos funciones recibe los píxeles, y cuál las etiquetas?",
            "Dentro de una isla del mapa con trampa, ¿qué decide quién queda junto a quién?",
        ),
        lesson="08_lo_que_un_mapa_no_dice",
        section="Los vecindarios conservados",
    ),
    Question(
        "question_islands",
        hints=(
            "Compara las dos filas de un mismo método. ¿Han cambiado los datos entre una y otra?",
            "`neighbor_agreement` mira solo al vecino más cercano. ¿Cambiaría si movieras una "
            "isla entera a un hueco vacío?",
            "¿Cuáles de las cinco filas de la tabla dependen del azar?",
        ),
        lesson="08_lo_que_un_mapa_no_dice",
        section="La distancia entre grupos",
    ),
    Question(
        "question_widths",
        hints=(
            "Mira el panel de PCA antes de culpar a las dos dimensiones.",
            "t-SNE no ve las distancias, sino las probabilidades de vecindad.",
            "Si divides las distancias de un grupo entre 10, ¿qué tiene que pasar para que su "
            "perplejidad siga siendo 20?",
        ),
        lesson="08_lo_que_un_mapa_no_dice",
        section="El tamaño de un grupo",
    ),
)
