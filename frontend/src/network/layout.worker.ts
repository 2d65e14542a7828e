import { arrange, type LayoutRequest } from "./arrange";

onmessage = ({ data }: MessageEvent<LayoutRequest>) => postMessage(arrange(data));
