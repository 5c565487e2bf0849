import { render } from "preact";
import { App } from "./app.js";
import { keepFocus } from "./focus.js";

render(<App />, document.body.appendChild(document.createElement("div")));
keepFocus();
