import type { Banner } from "./config";
import { safeLink } from "./records";

export function BannerView({ banner }: { banner: Banner }) {
  const content = (
    <>
      <div>
        {banner.title && <h1>{banner.title}</h1>}
        {banner.text && <p>{banner.text}</p>}
      </div>
      {banner.image && <img src={banner.image} alt="" />}
    </>
  );
  const link = safeLink(banner.link);
  return link ? (
    <a class="cm-banner" href={link}>
      {content}
    </a>
  ) : (
    <div class="cm-banner">{content}</div>
  );
}

/** The banner in a rule's `userData`. Magento writes HTML there, of which the words, picture and link are taken. */
export function bannerIn(userData: unknown): Banner[] {
  const banner = (userData as { banner?: unknown } | null)?.banner;
  if (typeof banner === "string") {
    const { body } = new DOMParser().parseFromString(banner, "text/html");
    for (const code of body.querySelectorAll("script, style")) {
      code.remove();
    }
    return [
      {
        text: body.textContent?.trim(),
        image: body.querySelector("img")?.getAttribute("src") ?? undefined,
        link: body.querySelector("a")?.getAttribute("href") ?? undefined,
      },
    ];
  }
  return typeof banner === "object" && banner !== null
    ? [Object.fromEntries(Object.entries(banner).filter(([, value]) => typeof value === "string"))]
    : [];
}
