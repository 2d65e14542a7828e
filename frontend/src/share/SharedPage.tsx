import { useQuery } from "@tanstack/react-query";
import { answer, api, ApiError, byId } from "../api/client";
import { Header } from "../app/Header";
import { Result } from "../network/Result";
import { Notice, Waiting } from "../ui/states";

export function SharedPage({ id }: { id: string }) {
  const share = useQuery({
    queryKey: ["shared", id],
    queryFn: () => answer(api.GET("/api/shared/{id}", byId(id))),
  });
  if (share.data) return <Result source={{ scope: "shared", id }} {...share.data} />;
  return (
    <>
      <Header guest />
      {share.error instanceof ApiError ? (
        <Notice title="This link does not open">
          <p>{share.error.message}</p>
        </Notice>
      ) : (
        <Waiting query={share} />
      )}
    </>
  );
}
