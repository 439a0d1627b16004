import { InputError } from "../../lib/common/errors.ts";
import { serveJobs } from "../../lib/common/workers.ts";

serveJobs(function failInWorker(job) {
  throw job === "bug" ? new TypeError("No such field.") : new InputError("Bad.", "other-port");
});
