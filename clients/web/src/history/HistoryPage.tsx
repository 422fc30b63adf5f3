import { useLobby } from "../lobby/useLobby";
import { useTitle } from "../ui/hooks";
import { History } from "./History";

export function HistoryPage() {
  useTitle("History");
  return (
    <div class="history-page">
      <h1 class="visually-hidden">All matches</h1>
      <History newest={useLobby()?.finished[0]?.match} isWhole />
    </div>
  );
}
