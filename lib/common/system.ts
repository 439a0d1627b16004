export const IS_WINDOWS: boolean = Deno.build.os === "windows";
