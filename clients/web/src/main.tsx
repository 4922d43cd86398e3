import { render } from "preact";
import { App } from "./App";
import "./styles/base.css";
import "./styles/pages.css";
import "./styles/cards.css";
import "./styles/dock.css";
import "./styles/felt.css";
import "./styles/panels.css";

render(<App />, document.getElementById("app")!);
