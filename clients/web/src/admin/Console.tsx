import { Scope } from "@cardhall/client";
import { useState } from "preact/hooks";
import { useAnswer } from "../api/hooks";
import { Form } from "../page/controls";
import { link, route } from "../page/route";
import { useTitle } from "../page/title";
import { AuditPage } from "./Audit";
import { HealthPage } from "./Health";
import { Refusal } from "./parts";
import { PlayersPage } from "./Players";
import { ReportsPage } from "./Reports";
import { key, may, refresh, resume, signIn, signOut } from "./session";
import { TablesPage } from "./Tables";
import { capital, keyName } from "./words";

const { FEED, MODERATION, OPERATIONS, PLAYERS, READ, TABLES } = Scope;
const PAGES = [
  { name: "health", Page: HealthPage, scopes: [READ, OPERATIONS, FEED] },
  { name: "tables", Page: TablesPage, scopes: [READ, MODERATION, TABLES, OPERATIONS] },
  { name: "players", Page: PlayersPage, scopes: [READ, MODERATION, PLAYERS] },
  { name: "reports", Page: ReportsPage, scopes: [READ, MODERATION] },
  { name: "audit", Page: AuditPage, scopes: [READ] },
];

export function Console() {
  const resumed = useAnswer(() => resume().then(() => true), []);
  const [signedIn, at] = [key.use(), route.use()];
  const pages = PAGES.filter(({ scopes }) => may(...scopes));
  const shown = pages.find(({ name }) => name === at.page) ?? pages[0];
  useTitle(shown ? `${capital(shown.name)} · Console` : "Console");
  return (
    <>
      <header class="top console">
        <span class="brand">
          <img src="icon.svg" alt="" width={26} height={26} />
          Console
        </span>
        <nav aria-label="Pages">
          {pages.map(({ name }) => (
            <a href={link(name)} aria-current={name === shown?.name ? "page" : undefined}>
              {capital(name)}
            </a>
          ))}
        </nav>
        {signedIn && (
          <div class="buttons">
            <span class="quiet">{capital(keyName(signedIn.name))}</span>
            <button onClick={refresh}>Refresh</button>
            <button onClick={signOut}>Sign out</button>
          </div>
        )}
      </header>
      {signedIn ? (
        <main class="page stack" key={location.hash}>
          {shown ? (
            <shown.Page id={shown.name === at.page ? at.id : ""} query={at.query} />
          ) : (
            <p class="hint">This key has no scope that the console uses. Ask for one with SCOPE_READ.</p>
          )}
        </main>
      ) : (
        (resumed.value ?? Boolean(resumed.error)) && <SignIn earlier={resumed.error} />
      )}
    </>
  );
}

function SignIn({ earlier }: { earlier: unknown }) {
  const [secret, setSecret] = useState("");
  const [error, setError] = useState(earlier);
  return (
    <main class="page narrow">
      <h1>Sign in</h1>
      <Form class="box stack" onSubmit={() => void signIn(secret).catch(setError)}>
        <label class="field">
          The host key, or a named key
          <input
            type="password"
            required
            autoFocus
            value={secret}
            onInput={(event) => setSecret(event.currentTarget.value)}
          />
        </label>
        <Refusal error={error} />
        <button class="primary">Sign in</button>
      </Form>
    </main>
  );
}
