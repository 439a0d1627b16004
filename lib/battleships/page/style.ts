import lobby from "./styles/lobby.css" with { type: "text" };
import marks from "./styles/marks.css" with { type: "text" };
import panels from "./styles/panels.css" with { type: "text" };
import phone from "./styles/phone.css" with { type: "text" };
import placement from "./styles/placement.css" with { type: "text" };
import projector from "./styles/projector.css" with { type: "text" };
import sea from "./styles/sea.css" with { type: "text" };
import ships from "./styles/ships.css" with { type: "text" };

/** The rules for phones come last, since they override the others. */
export const STYLE = [panels, sea, ships, marks, placement, lobby, projector, phone].join("");
