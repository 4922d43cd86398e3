import { useErrorBoundary } from "preact/hooks";
import { Banner } from "./alerts/Banner";
import { loadHall } from "./api/hall";
import { useAnswer } from "./api/hooks";
import { banned, openSession } from "./api/session";
import { GamePage } from "./lobby/GamePage";
import { Lobby } from "./lobby/Lobby";
import { Banned } from "./moderation/Account";
import { ReportDialog } from "./moderation/ReportDialog";
import { Header } from "./page/Header";
import { DeadEnd, Pending, Toast } from "./page/messages";
import { route, type Route } from "./page/route";
import { ProfilePage } from "./profile/ProfilePage";
import { OpenRecord } from "./replay/OpenRecord";
import { ReplayPage } from "./replay/ReplayPage";
import { TablePage } from "./table/TablePage";
import { NewTournament } from "./tournament/NewTournament";
import { TournamentPage } from "./tournament/TournamentPage";
import { t } from "./words/language";

export function App() {
  const start = useAnswer(() => Promise.all([loadHall(), openSession()]), []);
  const at = route.use();
  if (banned.use()) return <Banned />;
  return (
    <>
      <Header />
      {start.value && <Banner />}
      {start.value ? <Page key={`${at.page}/${at.id}`} {...at} /> : <Pending error={start.error} />}
      <ReportDialog />
      <Toast />
    </>
  );
}

function Page({ page, id, query }: Route) {
  const [fault] = useErrorBoundary(console.error) as [unknown, unknown];
  const code = query.get("code") ?? "";
  if (fault)
    return <DeadEnd title={t("This page has failed")}>{t("Reload it. Your seats are kept.")}</DeadEnd>;
  if (page === "") return <Lobby />;
  if (page === "game" && id) return <GamePage id={id} />;
  if (page === "table" && id) return <TablePage tableId={id} invitationCode={code} />;
  if (page === "player") return <ProfilePage id={id} />;
  if (page === "replay") return id ? <ReplayPage id={id} query={query} /> : <OpenRecord />;
  if (page === "tournament") return id ? <TournamentPage id={id} code={code} /> : <NewTournament />;
  return <DeadEnd title={t("There is no such page")}>{t("Check that the link is whole.")}</DeadEnd>;
}
