import { dirname, join, resolve } from "node:path";
import { ignoringErrors } from "../common/errors.ts";
import { sha256Of } from "../common/sha256.ts";
import { cacheFolder } from "../common/system.ts";
import { readTextFile } from "../common/text_file.ts";
import { formatRecipes, parseRecipes, type Recipes } from "../programs/operate/recipe.ts";

/** What was learnt about a project, kept for its next check. Losing it costs only time. */
export class KeptRecipe {
  readonly #path: string;
  /** A changed project is learnt afresh, since it may have gained an AI or a role. */
  readonly #stamp: string;

  constructor(game: string, project: string, fingerprint: string | undefined) {
    this.#stamp = `# ${fingerprint}\n`;
    const name = sha256Of(`${game} ${resolve(project)}`);
    this.#path = join(cacheFolder("recipes"), `${name.slice(0, 16)}.txt`);
  }

  recall(): Recipes | undefined {
    return ignoringErrors(() => {
      const text = readTextFile(this.#path);
      return text.startsWith(this.#stamp) ? parseRecipes(this.#path, text) : undefined;
    });
  }

  /** A role that was not checked this time keeps its recipe. */
  keep(recipe: string | undefined): void {
    if (recipe === undefined) return;
    ignoringErrors(() => {
      const text = formatRecipes({ ...this.recall(), ...parseRecipes(this.#path, recipe) });
      Deno.mkdirSync(dirname(this.#path), { recursive: true });
      Deno.writeTextFileSync(this.#path, this.#stamp + text);
    });
  }
}
