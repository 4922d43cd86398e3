import { render } from "preact";
import "../styles/base.css";
import "../styles/pages.css";
import "./admin.css";
import { Console } from "./Console";

render(<Console />, document.getElementById("app")!);
