import type { ReactNode } from "react";
import { Link } from "wouter";
import logo from "./logo.svg";

interface HeaderProps {
  trail?: ReactNode;
  /** A link's holder has no home page to go to. */
  guest?: boolean;
  children?: ReactNode;
}

export function Header({ trail, guest, children }: HeaderProps) {
  const brand = (
    <>
      <img src={logo} alt="" width={22} height={22} />
      genewire
    </>
  );
  return (
    <header className="header">
      {guest ? (
        <span className="brand">{brand}</span>
      ) : (
        <Link href="/" className="brand">
          {brand}
        </Link>
      )}
      <div className="trail">{trail}</div>
      <div className="row">{children}</div>
    </header>
  );
}
