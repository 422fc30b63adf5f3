import { Button } from "../ui/Button";
import type { Review } from "./useReview";

export function ReviewButton({ review }: { review: Review }) {
  if (!review.isPossible || review.hasBegun) return null;
  return (
    <div class="stack">
      <Button icon="chart" onClick={review.start}>
        Review the game
      </Button>
      {review.problem && (
        <p class="problem small" role="alert">
          {review.problem}
        </p>
      )}
    </div>
  );
}
