import { useErrorBoundary } from "preact/hooks";
import { readOnly } from "../protocol/session";
import { Notices } from "../ui/Notices";
import { Trouble } from "../ui/Trouble";
import { ConnectionStatus } from "./ConnectionStatus";
import { Header } from "./Header";
import { PAGES } from "./pages";
import { route } from "./routes";

function CurrentPage() {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  const page = PAGES.find(({ name }) => name === route.value.page);
  if (error) return <Trouble title="This page could not be drawn">{String(error)}</Trouble>;
  if (!page) return <Trouble title="There is no such page">Check the address.</Trouble>;
  if (page.notOnRelay && readOnly.value)
    return <Trouble title="Not on this server">It only relays matches to spectators.</Trouble>;
  return <page.Content route={route.value} />;
}

export function App() {
  return (
    <>
      <Header />
      <ConnectionStatus />
      <main class="page">
        <CurrentPage key={route.value.visit} />
      </main>
      <Notices />
    </>
  );
}
