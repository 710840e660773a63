// Brings the students' page to life, once the browser has read it.

/** A last chapter with the cards and the quiz of all the others, so that what he has missed in any comes back. */
function addReview() {
  const study = make("div", { class: "study", id: "review-terms" });
  document.querySelector("main")?.append(make("article", { id: "review" }, make("h2", {}, say("review")), study));
  document.querySelector("#contents > ul")?.append(make("li", {}, make("a", { href: "#review" }, say("review"))));
  addStudy(study, all(".study dl > [id]"));
}

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => {
  const studies = all(".study");
  for (const study of studies) addStudy(study, all("dl > div", study));
  if (studies.length > 1 && document.querySelector("[data-card]")) addReview();
  addMeanings();
  addSearch();
  addPlaces();
  document.documentElement.classList.add("started");
});
