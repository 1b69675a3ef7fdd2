// Signs in the player of a judge with no mail server. The link ends in #secret or #secret/game.

import { post } from "./api.js";
import { say } from "./dom.js";

const [secret, game] = location.hash.slice(1).split("/");
post("/local", { secret }).then(
  () => location.replace(game ? `/games/${encodeURIComponent(game)}` : "/"),
  (problem) => say(problem.message),
);
