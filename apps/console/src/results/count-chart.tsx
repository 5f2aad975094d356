import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, LabelList, XAxis, YAxis } from "recharts";
import { Card } from "../components/layout.tsx";

interface CountChartProps {
  title: string;
  bars: { name: string; count: number }[];
}

export function CountChart({ title, bars }: CountChartProps): ReactNode {
  return (
    <Card title={title}>
      <div
        className="chart"
        role="img"
        aria-label={bars.map(({ name, count }) => `${name}: ${count}`).join(", ")}
      >
        <BarChart
          responsive
          width="100%"
          height={220}
          data={bars}
          accessibilityLayer={false}
          margin={{ top: 20, right: 8 }}
        >
          <CartesianGrid vertical={false} />
          <XAxis dataKey="name" tickLine={false} />
          <YAxis allowDecimals={false} width={36} axisLine={false} tickLine={false} />
          <Bar dataKey="count" maxBarSize={56} radius={[4, 4, 0, 0]} isAnimationActive={false}>
            <LabelList dataKey="count" position="top" />
          </Bar>
        </BarChart>
      </div>
    </Card>
  );
}
