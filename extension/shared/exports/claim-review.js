/** @import {Result} from "../api/types.js" */
import { headingOf } from "../views/evidence-view.js";
import { quoteUrl, webUrl } from "../ui/links.js";
import { SCALE, verdictLabel, verdictText } from "../views/verdict-view.js";
import { checkedBy, notesOn, placeOf, remarksOn, sourceMarks, sourceName } from "../ui/wording.js";

/**
 * schema.org ClaimReview as JSON-LD: one review, or a graph of the selection's and one for each claim with a verdict.
 * @param {Result} result
 */
export function toClaimReview(result) {
  const reviews = [result, ...(result.parts ?? []).filter(({ verdict }) => verdict)].map(review);
  return { "@context": "https://schema.org", ...(reviews.length === 1 ? reviews[0] : { "@graph": reviews }) };
}

/** @param {Result} result */
function review(result) {
  const step = result.parts ? -1 : SCALE.findIndex(([value]) => value === result.rating);
  const unchecked =
    result.reason?.checked === false ? ["The reason was not checked against the sources."] : [];
  return {
    "@type": "ClaimReview",
    claimReviewed: result.checked_as,
    itemReviewed: { "@type": "Claim", text: result.claim },
    author: { "@type": "Organization", name: "whosays (automated)" },
    digitalSourceType: "https://schema.org/TrainedAlgorithmicMediaDigitalSource",
    description: ["An automated check. No person has reviewed it.", ...unchecked, ...notesOn(result)].join(
      " ",
    ),
    datePublished: new Date().toISOString().slice(0, 10),
    reviewRating: {
      "@type": "Rating",
      alternateName: step < 0 ? verdictLabel(result) : SCALE[step][1],
      ratingExplanation: verdictText(result),
      ...(step >= 0 && { ratingValue: step + 1, worstRating: 1, bestRating: SCALE.length }),
    },
    reviewBody: result.reason?.text,
    citation: result.evidence.map((evidence) => ({
      "@type": "Quotation",
      text: evidence.quote,
      description: headingOf(evidence.stance, result),
      disambiguatingDescription:
        [evidence.lead_in && `After “${evidence.lead_in}”`, ...remarksOn(evidence)].join(" ").trim() ||
        undefined,
      isPartOf: {
        "@type": "CreativeWork",
        name: evidence.title || sourceName(evidence),
        url: quoteUrl(evidence)?.href,
        pagination: evidence.page ? String(evidence.page) : undefined,
        position: placeOf(evidence) || undefined,
        description: sourceMarks(evidence).join(", ") || undefined,
      },
    })),
    mentions: result.fact_checks.map((ruling) => ({
      "@type": "CreativeWork",
      name: `${checkedBy(ruling)}: ${ruling.rating}`,
      about: ruling.claim,
      url: webUrl(ruling.url)?.href,
    })),
  };
}
