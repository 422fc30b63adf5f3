import { signal } from "@preact/signals";
import type { AnswerTo, ClientMessage } from "../protocol/messages";
import { server } from "../protocol/session";
import { clearError, notify, showError } from "../ui/Notices";

/** Counts this page's acts, so that its lists know when to ask again. */
export const actsDone = signal(0);

/** The answer, or null once a refusal has been shown. */
export async function act<Request extends ClientMessage>(
  request: Request,
  done?: string,
): Promise<AnswerTo<Request> | null> {
  try {
    const answer = await server.request(request);
    clearError();
    if (done) notify(done, { subject: "act" });
    actsDone.value += 1;
    return answer;
  } catch (error) {
    showError(error);
    return null;
  }
}
