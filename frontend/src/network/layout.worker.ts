import { layOut, type LayoutRequest } from "./forces";

onmessage = ({ data }: MessageEvent<LayoutRequest>) => postMessage(layOut(data));
