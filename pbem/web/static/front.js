// The page that signs a browser in by address.

import { byId } from "./dom.js";
import { askForCode } from "./sign-in.js";

byId("address-form").onsubmit = (event) => {
  event.preventDefault();
  const answer = "If that address plays here, a code is on its way. It gets five an hour at most.";
  askForCode("/code", { address: byId("address").value }, answer);
};
