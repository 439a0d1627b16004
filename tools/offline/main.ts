import "./prelude.ts";
import "../../main.ts";
