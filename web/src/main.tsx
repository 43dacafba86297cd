import { render } from "preact";
import { App } from "./App";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/grid.css";
import "./styles/judge.css";
import "./styles/rectangle.css";

render(<App />, document.getElementById("app") as HTMLElement);
