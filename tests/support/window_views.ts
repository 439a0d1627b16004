import {
  type Control,
  type WindowView,
  windowWording,
} from "../../lib/programs/operate/question.ts";

/** `viewOf("dialog: Ready?", "button Yes", "on Vertical", "grid Enemy")`. `on` is a toggle that is. */
export function viewOf(text: string, ...parts: string[]): WindowView {
  const controls = parts.map((part): Control => {
    const [kind, ...label] = part.split(" ");
    const isOn = kind === "on";
    return {
      kind: isOn ? "toggle" : kind as Control["kind"],
      label: label.join(" "),
      value: "",
      isEnabled: true,
      isOn,
    };
  });
  return {
    isDialog: text.startsWith("dialog: "),
    lines: [text.replace("dialog: ", "")],
    controls,
    picture: 0,
  };
}

export const questionIn = (view: WindowView, quietMs = 0) =>
  ({ ...windowWording(view), awaits: "answer-or-peer", quietMs }) as const;
