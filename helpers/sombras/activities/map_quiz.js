import { unpack } from "./shared/arrays.js";
import { button, readout, select } from "./shared/controls.js";
import { html, set } from "./shared/dom.js";
import { frame, panel } from "./shared/frame.js";
import { scatter } from "./shared/scatter.js";

const SIZE = { width: 320, height: 250 };

function render({ model, el }) {
  const card = frame(model, el);
  const cases = model.get("cases");
  const names = Object.keys(cases);
  const guesses = new Map();

  const name = select(card.controls, { label: "Caso", options: names, onChange: pose });
  button(card.controls, {
    label: "Siguiente caso",
    onClick() {
      name.value = names[(names.indexOf(name.value) + 1) % names.length];
      pose();
    },
  });
  const story = html("div", { style: "flex: 1 1 100%", "aria-live": "polite" });
  const options = html("div", { class: "sombras-controls", role: "group", "aria-label": "Tu predicción" });
  card.controls.append(story, options);

  const [left, right] = ["Los datos", "El mapa"].map((caption) => panel(card.stage, { caption }));
  const truth = scatter(card, left, { label: "Los datos del caso", ...SIZE });
  const map = scatter(card, right, { label: "El mapa, oculto hasta que predigas", ...SIZE });
  const cover = map.plot.add("text", { x: SIZE.width / 2, y: SIZE.height / 2, "text-anchor": "middle" });
  const setting = select(right, { label: "Ajuste", options: model.get("settings"), onChange: showMap });

  const measured = html("div", { class: "sombras-caption", style: "flex: 1 1 100%" });
  card.readouts.append(measured);
  const write = {
    truth: readout(card.readouts, { label: "En los datos", name: "truth" }),
    map: readout(card.readouts, { label: "En el mapa", name: "map" }),
    score: readout(card.readouts, { label: "Aciertos", name: "score" }),
  };

  const current = () => cases[name.value];
  const look = () => ({ labels: unpack(current().labels).values, names: current().names, tagsAbove: true });

  function showMap() {
    const { points, measure } = current().maps[setting.value];
    map.show(unpack(points).values, 900);
    write.map(measure);
  }

  function reveal() {
    const { right: answer, options: texts, points, explanation } = current();
    const guess = guesses.get(name.value);
    // Not `disabled`, which would take the focus away from someone who uses the keyboard.
    [...options.children].forEach((node, index) => {
      set(node, { "aria-disabled": "true", "aria-pressed": String(index === guess) });
      node.classList.toggle("sombras-primary", index === answer);
      node.textContent = (index === answer ? "✓ " : index === guess ? "✗ " : "") + texts[index];
    });
    cover.textContent = "";
    set(map.plot.node, { "aria-label": `El mapa. ${texts[answer]}.` });
    setting.disabled = false;
    map.reset(unpack(points).values, look());
    showMap();
    card.say(`${guess === answer ? "Acertaste" : `Sale otra cosa: «${texts[answer]}»`}. ${explanation}`);
    writeScore();
  }

  function writeScore() {
    const hits = [...guesses].filter(([title, guess]) => cases[title].right === guess);
    write.score(`${hits.length} de ${guesses.size}`);
  }

  function pose() {
    const posed = current();
    story.replaceChildren(posed.story, " ", html("b", {}, `¿Qué dibujará ${posed.setting}?`.replace(",", " con")));
    left.firstChild.textContent = posed.caption;
    truth.reset(unpack(posed.points).values, look());
    options.replaceChildren();
    posed.options.forEach((label, index) =>
      button(options, {
        label,
        onClick() {
          if (guesses.has(name.value)) return;
          guesses.set(name.value, index);
          reveal();
        },
      }),
    );
    setting.value = posed.setting;
    measured.textContent = posed.measure_label;
    write.truth(posed.measure);
    if (guesses.has(name.value)) return reveal();
    setting.disabled = true;
    map.reset(new Float32Array(), {});
    cover.textContent = "Elige una predicción para verlo";
    set(map.plot.node, { "aria-label": "El mapa, oculto hasta que predigas" });
    write.map("?");
    writeScore();
    card.say("");
  }

  pose();
  return card.dispose;
}

export default { render };
