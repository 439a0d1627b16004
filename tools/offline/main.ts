import "../../main.ts";
