// A worker that makes JPEGs. On the page's own thread, a browser encodes only when it has nothing else to do.

const LONGEST_SIDE = 1280;
const canvas = new OffscreenCanvas(1, 1);

onmessage = async (/** @type {MessageEvent<{picture: ImageBitmap, quality: number}>} */ { data }) => {
  const { picture, quality } = data;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false })?.drawImage(picture, 0, 0, width, height);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality }).catch(() => null);
  postMessage({ picture, jpeg }, { transfer: [picture] });
};
