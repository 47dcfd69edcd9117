package genenetval;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import javax.swing.Icon;

/** Three genes, linked in the shape of a tick. It is drawn, so that it is sharp on any screen. */
final class Logo implements Icon {
    private static final int SIZE = 16;
    private static final int[] X = {3, 7, 13};
    private static final int[] Y = {8, 13, 3};

    @Override
    public void paintIcon(Component component, Graphics graphics, int left, int top) {
        var pen = (Graphics2D) graphics.create(left, top, SIZE, SIZE);
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(new Color(0x0072B2));
        pen.setStroke(new BasicStroke(2));
        pen.drawPolyline(X, Y, X.length);
        for (int i = 0; i < X.length; i++) pen.fillOval(X[i] - 3, Y[i] - 3, 6, 6);
        pen.dispose();
    }

    @Override
    public int getIconWidth() {
        return SIZE;
    }

    @Override
    public int getIconHeight() {
        return SIZE;
    }
}
